# ISO/IEC 27001:2022, Annex A.5.
# These entries are model-written, and take no sentence from a standard or from the SCF. Only the
# ids and the usual short names carry over.

- group: Organizational controls
  requirements:
    - id: "A.5.1"
      title: Policies for information security
      weight: 8
      topic: policy
      owner: Security lead
      asks: An overall security policy and supporting policies on particular subjects are written, signed off, shared with and acknowledged by the people they apply to, and kept up to date.
      points:
        - An overall information security policy is backed by policies on the subjects that need them, such as access, backups and suppliers.
        - Management approves each policy.
        - Policies are made available and announced to the staff and outside parties to whom they apply.
        - Staff and outside parties acknowledge that they have read the policies that apply to them.
        - Policies are reviewed at planned intervals and after major changes.
      documents: [Information security policy, Set of supporting security policies]
      records: [Approval and review history of the policies, Policy acknowledgements]
      risk: people following rules that are unwritten, unknown or out of date
      remedy: Approve a set of security policies, have people acknowledge them, and review them on a schedule.
      steps:
        - Decide which policies your risks call for, and write or update them.
        - Have management approve each one and set its next review date.
        - Publish the policies and collect acknowledgements from the people concerned.
      request: Send your security policies with their approval and last review dates, and the record of who has acknowledged them.

    - id: "A.5.2"
      title: Information security roles and responsibilities
      weight: 6
      topic: roles
      owner: Top management
      asks: The security jobs that the organization needs done are described, and each is given to someone.
      points:
        - Security roles and their duties are described, such as who looks after systems, runs security processes and accepts risks.
        - Each role is held by a named person or position, in a way that suits the organization's size.
        - The security duties that all staff share are stated.
      documents: [Security roles and responsibilities or RACI matrix, Job descriptions]
      records: [Current list of who holds each security role]
      risk: security tasks being missed because everyone assumes someone else does them
      remedy: Describe the security duties that need doing and put a name against each.
      steps:
        - List the security duties, from patching to accepting risk, and group them into roles.
        - Give each role to a person and add it to their job description.
        - Publish a dated list of who holds each role.
      request: Send the document that describes your security roles and says who holds each, and one job description that includes security duties.

    - id: "A.5.3"
      title: Segregation of duties
      weight: 6
      topic: roles
      owner: Security lead
      asks: Tasks that would let one person commit and hide a fraud or a serious mistake are split between different people.
      points:
        - Duties that should not be held by the same person are identified, such as requesting and approving access, or setting up and releasing a payment.
        - Conflicting duties are given to different people, so that nobody approves their own sensitive work.
        - Where the team is too small to split a duty, another check makes up for it, such as a second person reviewing the activity logs.
      documents: [Segregation of duties rules or matrix, Access control policy]
      records: [Approvals showing a different requester and approver, Reviews of duties that could not be split]
      risk: one person committing fraud or a serious error and concealing it
      remedy: Identify the duties that conflict, split them between people, and add a second check where you cannot.
      steps:
        - List the sensitive tasks that one person can now complete alone.
        - Split each one or add a review by someone else, and set system permissions to match.
        - Record the conflicts and how each is handled.
      request: Send your list of duties that must be kept apart and an example of one person approving another's request. Tell us what you do where the team is too small to split them.

    - id: "A.5.4"
      title: Management responsibilities
      weight: 5
      topic: conduct
      owner: Top management
      asks: Managers make it clear that everyone who works for them must follow the security policies and procedures, and hold them to it.
      points:
        - Every employee and contractor is told by management that following the security policies and procedures is part of the job.
        - Managers tell their people what is expected of them on security, and allow them time to do it.
        - Managers follow up when someone in their team skips a security duty or works around a rule.
      documents: [Code of conduct or staff handbook, Statement of managers' security duties]
      records: [Messages or team meeting notes setting security expectations, Follow-up by managers on overdue security tasks]
      risk: staff treating security rules as optional because their managers do
      remedy: Make each manager answerable for their team following the security rules.
      steps:
        - State in the handbook that the security rules bind everyone, and what managers must do about them.
        - Brief the managers and show them their team's overdue security tasks.
        - Have each manager raise security with their team and keep a note of it.
      request: Send the text in which management requires staff and contractors to follow the security policies, and a recent example of a manager reinforcing it.

    - id: "A.5.5"
      title: Contact with authorities
      weight: 3
      topic: communication
      owner: Legal or compliance lead
      asks: The organization knows which authorities it may need to deal with on security, and keeps a working way to reach them.
      points:
        - The authorities that matter are identified, such as the data protection regulator, the police, the national cyber security agency and any sector regulator.
        - It is settled who contacts each authority and in what circumstances.
        - Contact details and reporting channels for the authorities are kept current.
      documents: [List of authorities and their contact details, Incident response plan]
      records: [Date of the last check of the contact list, Any registration or correspondence with an authority]
      risk: losing time or missing a deadline when an authority must be told
      remedy: Keep a current list of the authorities that you may need, with who contacts each and when.
      steps:
        - Identify the regulators, police units and cyber agencies for the places where you operate.
        - Note how to reach each, who does so and for what reasons.
        - Check the details, date the list and store it with the incident response plan.
      request: Send your list of the authorities that you would contact about a security matter, showing who would contact each and when.

    - id: "A.5.6"
      title: Contact with special interest groups
      weight: 2
      topic: communication
      owner: Security lead
      asks: The organization stays in touch with security communities or professional bodies, so that it keeps up with good practice and has people to ask.
      points:
        - The organization belongs to or takes part in security groups that suit its work, such as an industry forum, a professional body or an OWASP chapter.
        - Someone keeps up the contact, for example through meetings, mailing lists or conferences, and passes on what is useful.
      documents: [List of security groups and memberships]
      records: [Membership or subscription confirmations, Notes shared from a recent event or discussion]
      risk: falling behind on security practice by working in isolation
      remedy: Join one or two security communities that suit your work, and share what you learn.
      steps:
        - Choose groups that match your sector and technology, and name who follows each.
        - Join them, and keep the confirmations and a note of anything passed on to colleagues.
      request: Send a list of the security groups, forums or professional bodies in which you take part, and one recent example of something learned from them.

    - id: "A.5.7"
      title: Threat intelligence
      weight: 5
      topic: vulnerabilities
      owner: Security lead
      asks: The organization gathers information on current threats, works out what it means for its own business and puts the conclusions to use.
      points:
        - Information on attackers and their methods is gathered from chosen sources, such as national CERT alerts, vendor bulletins and threat feeds.
        - Someone analyses the information to decide which threats matter to the organization's systems and sector.
        - The conclusions reach the people who can act, and shape the risk register, defences or warnings to staff.
      documents: [Threat intelligence procedure, List of threat sources]
      records: [Recent threat summaries or review notes, Ticket or risk update prompted by a threat report]
      risk: being caught out by attacks that others had already warned about
      remedy: Follow a few good sources on threats, judge what applies to you and act on it.
      steps:
        - Subscribe to sources that cover your sector and technology, and name who reads them.
        - Set a regular time, for example monthly, to decide which threats matter.
        - Record the conclusions and any action taken.
      request: Send the list of threat sources that you follow, and one recent example of a threat that you analysed and what you did as a result.

    - id: "A.5.8"
      title: Information security in project management
      weight: 5
      topic: changes
      owner: Operations lead
      asks: Security is a normal part of how projects of any kind are run, from kickoff to completion.
      points:
        - The way projects are run includes security steps, for business projects such as an office move as well as technical ones.
        - A project's security risks and requirements are identified at the start, and someone is responsible for them.
        - Security actions are followed up as the project goes on and checked before it closes.
      documents: [Project management procedure, Project template or checklist with security questions]
      records: [Security risks and requirements noted for a recent project, Security sign-off at a project milestone]
      risk: projects creating security gaps that are costly to fix later
      remedy: Add security questions to the start of every project and a security check before it closes.
      steps:
        - Add a short section on security risks, requirements and their owner to the project template.
        - Decide at which milestones it is checked and by whom.
        - Use it on a current project and keep the completed section.
      request: Send your project template or checklist, and the part of one recent project's plan or tickets that shows how security was considered.

    - id: "A.5.9"
      title: Inventory of information and other associated assets
      weight: 8
      topic: assets
      owner: Head of IT
      asks: The organization keeps an up-to-date inventory of its information and of the devices, software and services that hold it, each with an owner.
      points:
        - An asset inventory lists the organization's information, such as customer data and source code, and the hardware, software and cloud services that support it.
        - Each asset or group of assets has an owner who answers for it.
        - The inventory is kept accurate as assets are added, changed, reassigned or retired.
      documents: [Asset management policy]
      records: [Asset inventory with owners, Results of the last check of the inventory]
      risk: data and systems going unprotected because nobody knows they exist
      remedy: Build an inventory of information, devices, software and services, name an owner for each and keep it current.
      steps:
        - List your data sets, devices, software and cloud services, starting from admin consoles and invoices.
        - Name an owner for each, and update the list whenever something is bought or retired.
        - Check the inventory against what is really in use and record the result.
      request: Send your asset inventory, covering information as well as devices, software and cloud services, with the owners and the date of the last update.

    - id: "A.5.10"
      title: Acceptable use of information and other associated assets
      weight: 6
      topic: assets
      owner: Security lead
      asks: Written rules say how people may use and must handle the organization's information, devices and systems, and the rules are followed.
      points:
        - An acceptable use policy says what is allowed and what is forbidden with company devices, accounts, email, internet access and online tools.
        - Written handling rules say how information may be stored, copied, printed and thrown away, according to its sensitivity.
        - Staff and outsiders who use company assets are told the rules and held to them.
      documents: [Acceptable use policy, Information handling rules]
      records: [Acknowledgements of the acceptable use policy]
      risk: information being exposed through careless or improper use
      remedy: Write down what people may and may not do with company information and equipment, and have them agree to it.
      steps:
        - Write the permitted and forbidden uses, including personal use and unapproved apps or AI tools.
        - Add simple handling rules for each level of sensitivity.
        - Share the rules with staff and contractors and keep their acknowledgements.
      request: Send your acceptable use policy and rules for handling information, and the record showing that staff and contractors have received or accepted them.

    - id: "A.5.11"
      title: Return of assets
      weight: 5
      topic: assets
      owner: Head of people
      asks: Staff and outside parties hand back the organization's equipment and information when their job or contract ends, or changes so that they no longer need it.
      points:
        - Employees and contractors must hand back laptops, phones, keys, badges, tokens and papers when they leave or no longer need them in a new role.
        - Offboarding checks what comes back against what was issued, and missing items are chased.
        - Company information held on a leaver's own devices or accounts is handed over and then removed from them.
      documents: [Offboarding procedure or checklist, Asset management policy]
      records: [Completed offboarding checklists showing returned items, Inventory entries for returned equipment]
      risk: company equipment and data staying with people who have left
      remedy: Collect company equipment and information whenever someone leaves, and record what came back.
      steps:
        - Record what has been issued to each employee and contractor.
        - Add the return of assets to the offboarding checklist, with a shipping method for remote staff.
        - Check recent leavers for outstanding items and record each return.
      request: Send your offboarding checklist and the records showing that your two most recent leavers returned what had been issued to them.

    - id: "A.5.12"
      title: Classification of information
      weight: 6
      topic: data-handling
      owner: Security lead
      asks: Information is sorted into levels by how much protection it needs, given the harm if it were leaked, altered or unavailable and what customers and others require.
      points:
        - A data classification scheme defines levels, such as public, internal and confidential, and how to choose between them.
        - The levels reflect the harm from information being leaked, altered or unavailable, and what laws and customers require.
        - Each kind of information is given a level, usually by its owner, and is reclassified when its sensitivity changes.
      documents: [Data classification policy]
      records: [Inventory of information showing the level of each kind]
      risk: sensitive information getting no more protection than everything else
      remedy: Define a few classification levels and assign one to each kind of information.
      steps:
        - Define three or four levels, with criteria and examples from your own business.
        - Have owners classify the information for which they answer.
        - Record the levels in the asset inventory.
      request: Send your data classification scheme and a list showing the level given to your main kinds of information.

    - id: "A.5.13"
      title: Labelling of information
      weight: 3
      topic: data-handling
      owner: Security lead
      asks: Information is marked with its classification in an agreed way, so that people and systems can tell how sensitive it is.
      points:
        - A procedure says how each classification level is marked on documents, emails, data stores and physical media, for example by a header, sensitivity label or tag.
        - The procedure says what needs no label, and what to do where a label is not practical.
        - Information in use carries labels that match the classification scheme.
      documents: [Labelling procedure or section of the data classification policy]
      records: [Examples of labelled documents and data stores, Label settings or templates in office tools]
      risk: people mishandling information because they cannot tell it is sensitive
      remedy: Agree how each classification level is marked, and build the labels into everyday tools.
      steps:
        - Decide what must be labelled and how, and what is exempt.
        - Add the labels to templates, email and cloud storage, and show staff how to use them.
        - Check a sample of sensitive items and record the result.
      request: Send your rules for labelling information and two or three screenshots of labels in use, with any sensitive content hidden.

    - id: "A.5.14"
      title: Information transfer
      weight: 6
      topic: data-handling
      owner: Security lead
      asks: Rules or agreements protect information whenever it is passed on, inside the organization or to outsiders, whether electronically, physically or by word of mouth.
      points:
        - Rules say which channels may be used to send or share each kind of information, such as email, chat, file sharing links, SFTP or an API.
        - Sensitive information is protected from interception and from going to the wrong person, for example by encrypted transfer and checking the recipient.
        - Where sensitive information is exchanged with another organization, the two agree how it is sent and protected.
        - The rules also cover papers and media sent by post or courier, and confidential matters discussed aloud.
      documents: [Information transfer policy, Data sharing or transfer agreement]
      records: [External sharing settings for email and file storage, Record of a recent transfer of sensitive data]
      risk: information being intercepted or sent to the wrong person
      remedy: Set approved ways to send and share information, and agree them with the parties with whom you exchange sensitive data.
      steps:
        - List how sensitive information moves within the company and to outsiders.
        - Write the rules for electronic, physical and spoken transfers, and set sharing tools to match.
        - Agree terms with regular recipients and keep them with a copy of the settings.
      request: Send your rules for sending and sharing information, a screenshot of your external sharing settings, and one agreement that covers an exchange of data with another organization.

    - id: "A.5.15"
      title: Access control
      weight: 9
      topic: access
      owner: Head of IT
      asks: The organization has rules, drawn from business and security needs, for who may get into which information, systems and premises, and applies them.
      points:
        - An access control policy sets who may reach which systems, data and physical areas, according to business need and sensitivity.
        - Access is denied by default and limited to what a job needs, following least privilege and need to know.
        - The rules are put into effect in a consistent way, for example through role-based access or groups.
      documents: [Access control policy, Matrix of roles and their access]
      records: [Role or group settings from key systems]
      risk: people reaching information and places that their work does not require
      remedy: Write access rules based on least privilege, and apply them to systems and premises through roles or groups.
      steps:
        - Write an access control policy that covers systems, data and premises.
        - Define what each job role may reach.
        - Set up groups to match and keep an export of the settings.
      request: Send your access control policy, any table of which roles get which access, and a screenshot of the roles or groups in one key system.

    - id: "A.5.16"
      title: Identity management
      weight: 7
      topic: access
      owner: Head of IT
      asks: Every account, whether for a person or a system, can be traced to someone and is managed from its creation to its removal.
      points:
        - Each person has a unique user ID, created through a set process once it is known who they are.
        - Shared accounts are allowed only as an approved and recorded exception.
        - Service accounts and other machine identities are approved and have a named owner.
        - Accounts that are no longer needed are disabled or deleted promptly.
        - The creation, change and removal of accounts is recorded, for example in the identity provider.
      documents: [Account management procedure, Access control policy]
      records: [User list from the identity provider or directory, List of shared and service accounts with owners, Log of accounts created and disabled]
      risk: orphaned or shared accounts being used with nobody accountable
      remedy: Give everyone their own account, name an owner for every other account and disable those no longer needed.
      steps:
        - Set how accounts are created and closed, ideally through one directory with single sign-on.
        - Replace shared logins where you can, and approve and assign the remaining shared and service accounts.
        - Compare all accounts with the staff list, disable the strays and keep the result.
      request: Send a user export from your main directory or identity provider, a current list of staff and contractors, and your list of shared and service accounts with their owners.

    - id: "A.5.17"
      title: Authentication information
      weight: 8
      topic: sign-in
      owner: Head of IT
      asks: Passwords, keys and other sign-in secrets are issued, reset and stored in a controlled way, and people are told how to look after them.
      points:
        - First and temporary passwords are unique, are delivered safely and have to be changed at first sign-in.
        - A person's identity is confirmed before a password or MFA device is issued or reset.
        - Default passwords on new systems and devices are changed.
        - Staff are told to choose strong passwords, never to share or reuse them, and to change any that may have been exposed.
        - Passwords, API keys and other secrets are kept in protected form, such as in a password manager or vault or as hashes.
      documents: [Password policy, Procedure for issuing and resetting credentials]
      records: [Password settings in the identity provider, Password manager enrolment report, Ticket for a recent reset]
      risk: accounts being taken over through weak, shared or leaked passwords
      remedy: Control how passwords and other secrets are issued, reset and stored, and teach staff to protect them.
      steps:
        - Write the password rules and the identity check needed for a reset.
        - Roll out a password manager, move shared secrets into it and change any default passwords.
        - Apply the rules in your main systems and keep a copy of the settings.
      request: Send your password policy, a screenshot of the password settings in your main sign-in system, and a note of how credentials are issued, reset and stored. Do not send any actual password or key.

    - id: "A.5.18"
      title: Access rights
      weight: 9
      topic: access
      owner: Head of IT
      asks: Access is granted only after approval, is reviewed from time to time, and is changed or removed when someone changes role or leaves.
      points:
        - A request for access is approved by the system's owner or a manager before it is granted.
        - Each person's access rights are reviewed at set intervals, and what is not needed is taken away.
        - Access is removed promptly when someone leaves, and adjusted when they change role.
      documents: [Access control policy, Onboarding and offboarding procedure]
      records: [Approved access requests, Results of the last access review, Offboarding tickets]
      risk: people keeping access that they no longer need
      remedy: Approve access before it is granted, review it on a schedule, and remove it on a leaver's last day.
      steps:
        - List the systems in scope and name who approves access to each.
        - Add the removal of access to the offboarding checklist.
        - Carry out a first access review and keep its results.
      request: Send your most recent review of who has access to what, and the tickets for one recent joiner and one leaver.

    - id: "A.5.19"
      title: Information security in supplier relationships
      weight: 8
      topic: suppliers
      owner: Procurement lead
      asks: The organization has a working process for knowing which suppliers could affect its security, and for weighing and handling that risk from selection to exit.
      points:
        - Suppliers and vendors that can affect the organization's information or systems are listed and rated by risk.
        - A supplier's security is assessed before it is taken on, in proportion to the risk, for example by a questionnaire or its certifications.
        - Rules set what data and systems each kind of supplier may reach and what safeguards it must have.
        - When a supplier relationship ends, its access is closed and the organization's data is recovered or deleted.
      documents: [Supplier security policy, Vendor due diligence checklist]
      records: [Supplier register with risk ratings, Completed assessment of a new supplier]
      risk: a supplier with weak security exposing company data or systems
      remedy: List your suppliers, rate them by risk and check their security before giving them data or access.
      steps:
        - List the suppliers, noting the data and access that each has, and rate them.
        - Set the checks for taking on a supplier at each rating, and the steps for leaving one.
        - Assess the highest-risk suppliers and keep the results.
      request: Send your supplier security policy, your list of suppliers with their risk ratings, and the security assessment of one that you took on recently.

    - id: "A.5.20"
      title: Addressing information security within supplier agreements
      weight: 7
      topic: suppliers
      owner: Legal or compliance lead
      asks: Each supplier's security obligations are agreed with it, usually in the contract, and match the kind of service and the risk.
      points:
        - Supplier contracts or accepted terms state the security obligations, such as confidentiality, permitted use of data and required safeguards, in proportion to the risk.
        - Agreements with suppliers that handle sensitive data or systems require them to report security incidents to the organization.
        - Where the risk calls for it, agreements cover subcontractors, audit rights or assurance reports, and the return or deletion of data at the end.
      documents: [Standard security clauses or addendum for suppliers, Data processing agreement template]
      records: [Signed agreements with key suppliers, Review of a supplier's standard terms]
      risk: having no hold over a supplier that mishandles company information
      remedy: Agree security terms with every supplier that touches your information, scaled to the risk.
      steps:
        - Write the security terms that you need from each kind of supplier.
        - Compare current contracts and standard online terms with them.
        - Negotiate an addendum or record acceptance of each gap, and file the agreements.
      request: Send the security and data protection terms agreed with two of your most important suppliers, and your standard clauses if you have them.

    - id: "A.5.21"
      title: Managing information security in the ICT supply chain
      weight: 6
      topic: suppliers
      owner: Procurement lead
      asks: The organization manages the risks that lie behind the technology it buys, such as its suppliers' own subcontractors and the components inside their products.
      points:
        - A procedure for buying hardware, software and IT services weighs their supply chain risk and sets the security requirements that they must meet.
        - Technology suppliers are expected to hold their own subcontractors and subprocessors to equivalent security terms.
        - The organization finds out what its most important technology is built from and relies on, for example from a subprocessor list or an SBOM (software bill of materials).
        - Hardware, software and components come from trusted sources and are checked for tampering or counterfeits where the risk calls for it.
      documents: [Supplier security policy covering the technology supply chain, Security requirements for buying technology]
      records: [Reviewed subprocessor lists or SBOMs, Supply chain checks for a recent technology purchase]
      risk: being compromised through a supplier's supplier or a tampered component
      remedy: Find out what your critical technology depends on, buy from trusted sources and check that suppliers bind their own subcontractors.
      steps:
        - Identify the critical technology products and services, and ask what subcontractors and components lie behind them.
        - Write buying rules that name trusted sources, and check that each key supplier's terms bind its subcontractors.
        - Record the supply chain risks found and how each is handled.
      request: Send your security requirements for buying technology, and what you have checked about the subcontractors or components behind one critical product or service.

    - id: "A.5.22"
      title: Monitoring, review and change management of supplier services
      weight: 6
      topic: suppliers
      owner: Procurement lead
      asks: The organization keeps checking that its existing suppliers deliver the security and service that were agreed, and responds when something changes on their side.
      points:
        - Existing suppliers' security is reviewed regularly, for example by reading their latest SOC 2 report, ISO certificate or questionnaire.
        - Supplier performance, outages and incidents are tracked against what was agreed.
        - Changes at a supplier, such as new terms, ownership, hosting location or subprocessors, are assessed for their effect on security.
        - Shortfalls are raised with the supplier and followed up.
      documents: [Supplier review procedure and schedule]
      records: [Latest reviews of key suppliers, Assessment of a change announced by a supplier, Follow-up of a supplier issue]
      risk: a supplier's security or service slipping without anyone noticing
      remedy: Review key suppliers on a schedule, assess the changes that they announce and follow up any shortfall.
      steps:
        - Give each key supplier an owner and a review interval that matches its risk.
        - Subscribe to their status pages and change notices.
        - Carry out a first round of reviews and record the findings and follow-up.
      request: Send your latest reviews of two key suppliers, showing what you checked and concluded, and any example of how you handled a change or problem at a supplier.

    - id: "A.5.23"
      title: Information security for use of cloud services
      weight: 8
      topic: suppliers
      owner: Head of IT
      asks: The organization has a set way to choose, use, manage and leave cloud services, including SaaS, that meets its security needs.
      points:
        - A cloud or SaaS service is checked against the organization's security requirements, such as data location and sign-in options, and approved before use.
        - The shared responsibility for security is understood, so it is clear what the cloud provider does and what the organization must do.
        - Rules say how cloud services may be used and who manages the organization's side of each.
        - There is a way to exit each important cloud service, including exporting the data and having it deleted.
      documents: [Cloud services policy, Shared responsibility summary, Cloud exit plan]
      records: [List of approved cloud services with owners, Security check and approval of a recent cloud service]
      risk: cloud data being exposed or stranded because responsibilities were unclear
      remedy: Set rules for approving, running and leaving cloud services, and know your share of the security of each.
      steps:
        - Write the security requirements and approval step for new cloud services.
        - For each important service, note what you must secure yourself and how you would leave.
        - Check the services in use against the requirements and record those approved.
      request: Send your rules for adopting and using cloud services and the list of those approved. For your main provider, add how security duties are split and how you would leave.

    - id: "A.5.24"
      title: Information security incident management planning and preparation
      weight: 9
      topic: incidents
      owner: Security lead
      asks: Before any incident happens, the organization has decided how incidents are handled and by whom, and has told the people involved.
      points:
        - An incident response plan sets out the stages of handling a security incident, from the first report to closure.
        - Incident roles are assigned, including who leads, who takes decisions and who speaks for the organization.
        - The plan gives contact details and escalation paths.
        - The people involved know the plan and are prepared for their part, for example through a briefing or tabletop exercise.
      documents: [Incident response plan, Playbooks for likely incidents]
      records: [Current incident contact list or on-call rota, Notes of a briefing or tabletop exercise]
      risk: confusion and delay when a security incident strikes
      remedy: Write an incident response plan with named roles, and take the people involved through it.
      steps:
        - Write the plan with its stages, roles, contacts and escalation paths.
        - Share it and keep a copy that can be reached when your systems are down.
        - Walk through a likely scenario with the responders and keep the notes.
      request: Send your incident response plan with its roles and contacts, and the notes of the last briefing or exercise on it.

    - id: "A.5.25"
      title: Assessment and decision on information security events
      weight: 6
      topic: incidents
      owner: Security lead
      asks: Each reported or detected security event is triaged to decide whether it is an incident and how serious it is.
      points:
        - Agreed criteria say when a security event counts as an incident and what severity or priority it gets.
        - A designated person triages reports and alerts against those criteria.
        - The triage decision is recorded, including for false alarms.
      documents: [Incident criteria and severity levels]
      records: [Log or tickets of security events with triage decisions]
      risk: a real incident being dismissed or lost among false alarms
      remedy: Define what counts as an incident, triage every event against that and record the decision.
      steps:
        - Write a definition of an incident and three or four severity levels with examples.
        - Name who triages events and who stands in for them.
        - Log each event with the decision and its reason.
      request: Send your criteria for declaring and grading an incident, and a few recent security events with the decision on each, including one that proved not to be an incident.

    - id: "A.5.26"
      title: Response to information security incidents
      weight: 8
      topic: incidents
      owner: Security lead
      asks: When a security incident happens, it is handled by the written procedure, from containment through to recovery and closure.
      points:
        - Responders follow the written procedure to contain an incident, remove the threat and restore service.
        - The incident is escalated as the procedure says, and those who must know are notified, such as management, affected customers or regulators.
        - Actions and decisions during the response are logged in an incident ticket or timeline.
        - The incident is formally closed once it has been resolved.
      documents: [Incident response procedure or playbooks]
      records: [Incident register, Ticket or timeline of a recent incident, Notifications sent]
      risk: an incident doing more harm through a slow or improvised response
      remedy: Handle every incident by the written procedure, and log what was done and who was told.
      steps:
        - Create an incident ticket template that follows the procedure through containment, recovery, notification and closure.
        - Give responders the access and authority that they need to contain an incident.
        - Use the template for the next incident or drill and keep the completed record.
      request: Send your incident register and the full record of one recent incident. If you have had none, say so and send the record of any drill.

    - id: "A.5.27"
      title: Learning from information security incidents
      weight: 5
      topic: incidents
      owner: Security lead
      asks: What incidents reveal is used to improve security, so that they become less likely or less harmful.
      points:
        - Significant incidents are followed by a post-incident review or postmortem that finds the cause and the lessons learned.
        - Past incidents are looked at together to spot repeats and trends.
        - Lessons lead to real changes in controls, the risk register, training or the response plan.
      documents: [Post-incident review procedure or template]
      records: [Recent post-incident review, Completed follow-up actions]
      risk: the same kind of incident happening again
      remedy: Review significant incidents after the event and turn the lessons into tracked improvements.
      steps:
        - Adopt a short postmortem template and say which incidents need one.
        - Review the latest incident or near miss, and look for patterns in earlier ones.
        - Track the resulting actions and record their completion.
      request: Send the review of a recent incident, near miss or drill, and proof of one change that you made because of it.

    - id: "A.5.28"
      title: Collection of evidence
      weight: 4
      topic: incidents
      owner: Security lead
      asks: The organization has and follows a procedure for finding, capturing and keeping evidence of security events, so that it can be relied on in a disciplinary or legal case.
      points:
        - A procedure says what evidence to capture after a security event, such as logs, emails, snapshots and disk images, and how to capture it without altering it.
        - Evidence is preserved against change or deletion, for example in restricted storage with file hashes.
        - A chain of custody shows who collected and handled each item, and when.
        - It is settled who may collect evidence and when to bring in a forensic specialist.
      documents: [Evidence handling procedure, Chain of custody form]
      records: [Evidence log from an incident or exercise]
      risk: evidence being lost or spoiled before it can be used
      remedy: Write a short procedure for capturing and preserving evidence, and make it part of incident response.
      steps:
        - Write down which logs, emails and snapshots to save before they expire or a system is rebuilt, who does it and when to call a specialist.
        - Set up restricted storage and a chain of custody form.
        - Try the procedure in an exercise and keep the completed form.
      request: Send your procedure for collecting and preserving evidence, and an evidence log or chain of custody form if you have ever used one.

    - id: "A.5.29"
      title: Information security during disruption
      weight: 6
      topic: continuity
      owner: Security lead
      asks: The organization has planned how its information stays protected during a crisis or outage, when normal ways of working break down.
      points:
        - Business continuity plans say which security controls must keep working during a disruption, such as access control, encryption and logging.
        - Fallback safeguards are planned for controls that may fail or be bypassed, such as supervised emergency access.
        - Continuity plans say how normal security is restored afterwards and temporary exceptions are withdrawn.
        - The security parts of the continuity plans are checked, for example during continuity exercises.
      documents: [Business continuity plan with its security provisions, Emergency access procedure]
      records: [Continuity exercise notes that cover security controls]
      risk: security being dropped in the rush to keep the business running
      remedy: Add to your continuity plan how security is kept up during a disruption and restored after it.
      steps:
        - For each likely disruption, work out which security controls would fail or be bypassed.
        - Write the fallback safeguards and the return to normal into the continuity plan.
        - Check them in an exercise and keep the notes.
      request: Send your business continuity plan, pointing to where it says how security is kept up during a disruption, and the notes of any exercise that tested this.

    - id: "A.5.30"
      title: ICT readiness for business continuity
      weight: 8
      topic: continuity
      owner: Head of IT
      asks: IT systems can be recovered as quickly as the business needs, through recovery plans that are based on its continuity targets, kept current and tested.
      points:
        - Critical systems have recovery targets for downtime and data loss (RTO and RPO) drawn from business needs, usually through a business impact analysis.
        - A disaster recovery plan says how each critical system is recovered, in what order and by whom.
        - The arrangements on which the plan depends are in place and are kept current as systems change.
        - Disaster recovery is tested, and the results are compared with the targets.
      documents: [Disaster recovery plan, Business impact analysis with recovery targets]
      records: [Report of the last disaster recovery test, Actions taken after the test]
      risk: critical systems staying down longer than the business can bear
      remedy: Set recovery targets for critical systems, plan how to meet them and test the plan.
      steps:
        - Agree how much downtime and data loss the business can bear for each critical system.
        - Write the disaster recovery plan and put in place what it needs.
        - Run a recovery test and record the times achieved against the targets.
      request: Send your disaster recovery plan, the recovery targets for your critical systems and the report of your last recovery test.

    - id: "A.5.31"
      title: Legal, statutory, regulatory and contractual requirements
      weight: 7
      topic: legal
      owner: Legal or compliance lead
      asks: The organization keeps a current written account of the laws, regulations and contract terms that bear on its information security, and of how it meets them.
      points:
        - The laws and regulations that affect information security are listed for the countries where the organization operates, including any limits on encryption.
        - Security commitments made in contracts with customers and others are identified and written down.
        - The organization records how it meets each obligation.
        - The legal register is updated when laws, contracts or the business change.
      documents: [Register of legal and contractual requirements, Compliance procedure]
      records: [Last dated review of the register, Legal advice or updates received]
      risk: breaking a law or contract that nobody knew applied
      remedy: Keep a register of your legal and contractual security obligations and how each is met.
      steps:
        - List the laws, regulations and contract terms that apply, taking advice where you are unsure.
        - Note how each is met and who looks after it.
        - Set a review interval and record the first review.
      request: Send your register of the laws, regulations and contract terms that affect information security, showing how you meet each and when it was last updated.

    - id: "A.5.32"
      title: Intellectual property rights
      weight: 3
      topic: legal
      owner: Legal or compliance lead
      asks: The organization has procedures for respecting copyright, licences and other intellectual property, both other people's and its own.
      points:
        - Rules forbid unlicensed software and the copying of protected material without permission.
        - Proof of software licences is kept, and use stays within their terms and seat counts.
        - The licence terms of open source code and other third-party content are checked and followed.
        - The organization's own intellectual property is protected, for example through ownership clauses in contracts.
      documents: [Intellectual property or software licensing policy]
      records: [Licence register with proof of purchase, Results of a licence check or open source licence scan]
      risk: legal claims over unlicensed use, or the company losing rights to its work
      remedy: Set rules on licences and copyright, and check that what you use is properly licensed.
      steps:
        - Write short rules on software licences, open source, copyright and ownership of work.
        - List the licences that you hold and the open source components that you use.
        - Compare actual use with the licence terms, fix the gaps and keep the result.
      request: Send your rules on software licensing and intellectual property, your list of licences, and any recent check of open source licences.

    - id: "A.5.33"
      title: Protection of records
      weight: 5
      topic: data-handling
      owner: Legal or compliance lead
      asks: The records that the organization has to keep, such as contracts, accounts and personnel files, stay complete, genuine, readable and private for as long as they are needed.
      points:
        - A retention schedule names the kinds of business record to keep and for how long.
        - Records are stored so that they cannot be lost, deleted early or altered without trace.
        - Only authorized people can see records or release them to others.
        - Records stay retrievable and readable for the whole retention period, even when systems or formats change.
      documents: [Records management policy, Retention schedule]
      records: [Retention and permission settings where records are stored, Result of retrieving an archived record]
      risk: important records being lost, altered or disclosed
      remedy: Decide which records to keep and for how long, and store them safe from loss, tampering and disclosure.
      steps:
        - List the kinds of record with their location, owner and retention period.
        - Restrict access to them and turn on protection against deletion and editing.
        - Retrieve a sample of older records and note the result.
      request: Send your retention schedule, and screenshots showing how one important kind of record, such as contracts or accounts, is protected from deletion, change and unauthorized viewing.

    - id: "A.5.34"
      title: Privacy and protection of personally identifiable information (PII)
      weight: 8
      topic: privacy
      owner: Privacy lead
      asks: The organization knows what privacy laws and contracts require of it for the personal data that it handles, and meets those requirements.
      points:
        - The organization knows what personal data it handles and which privacy laws and contract terms apply to it, such as the GDPR.
        - A privacy or data protection policy sets how personal data is handled, and someone is responsible for it.
        - The duties that apply are carried out, such as giving privacy notices, answering data subject requests and reporting personal data breaches.
        - Personal data is protected by the safeguards that those laws and contracts call for.
      documents: [Data protection policy, Privacy notice]
      records: [Data map or record of processing activities, Log of data subject requests, Privacy impact assessments where required]
      risk: harm to individuals, and penalties, from mishandling personal data
      remedy: Work out which privacy duties apply to your personal data, and put someone in charge of meeting them.
      steps:
        - Map the personal data that you hold, why you hold it and which laws and contracts apply.
        - Name a privacy lead and write the policy, notices and procedures that are needed.
        - Check practice against each duty, close the gaps and keep the result.
      request: Send your data protection policy, your privacy notice and your record of the personal data that you handle, and tell us who is responsible for privacy.

    - id: "A.5.35"
      title: Independent review of information security
      weight: 6
      topic: audit
      owner: Top management
      asks: Someone independent of the work examines how the organization manages security and how that works in practice, at planned intervals and after major changes.
      points:
        - The way security is managed, in practice as well as on paper, gets an independent review or audit at planned intervals.
        - A further independent review is arranged when a major change calls for it, such as a merger or a new line of business.
        - The reviewer is competent and has no responsibility for the area reviewed, and may be a colleague or an outside firm.
        - The reviewer's findings go to management and are acted on.
      documents: [Audit or independent review plan]
      records: [Latest independent review or external audit report, Management's response to the findings]
      risk: blind spots that the people running security cannot see themselves
      remedy: Have an independent person review your security on a schedule and after major changes, and act on the findings.
      steps:
        - Set the interval and the changes that trigger an extra review.
        - Appoint a competent reviewer who does not run or answer for the work.
        - Present the report to management and record the actions agreed.
      request: Send the report of the latest independent review of your security, such as an internal audit or outside assessment, with who did it and what you did about the findings.

    - id: "A.5.36"
      title: Compliance with policies, rules and standards for information security
      weight: 6
      topic: audit
      owner: Security lead
      asks: The organization regularly checks that its own security policies and standards are being followed in day-to-day work.
      points:
        - Managers or system owners regularly check that people and systems in their area comply with the security policies, for example by spot checks or a compliance monitoring tool.
        - Where a policy is not being followed, the reason is found and the gap is put right.
        - The results of these compliance checks and the fixes are recorded.
      documents: [Schedule or checklist of compliance checks]
      records: [Results of recent spot checks or compliance tool reports, Tickets for the gaps found]
      risk: everyday practice drifting away from the written policies
      remedy: Check regularly that the security policies are followed, and fix what the checks find.
      steps:
        - Pick the key rules from each policy, and say who checks them, how and how often.
        - Run a first round of checks.
        - Record the results and track each gap until it is closed.
      request: Send the results of your latest checks that security policies are being followed, such as spot checks or a compliance tool's report, and one example of a gap that you fixed.

    - id: "A.5.37"
      title: Documented operating procedures
      weight: 4
      topic: operations
      owner: Operations lead
      asks: The tasks involved in running IT systems are written down as procedures that the people who do them can find and use.
      points:
        - Runbooks or written procedures cover the operating tasks that need them, such as system setup, restarts, restores, scheduled jobs and handling errors.
        - The people who do the work can reach the procedures when they need them.
        - Operating procedures are updated when the systems or tasks change.
      documents: [Runbooks or standard operating procedures]
      records: [Index of runbooks with their last update, Ticket or checklist showing a procedure being followed]
      risk: mistakes and outages because know-how lives in one person's head
      remedy: Write runbooks for the important operating tasks and keep them where the team can find them.
      steps:
        - List the tasks that are risky, rarely done or known to only one person.
        - Write a runbook for each and store them in one shared place.
        - Have a second person follow each runbook, and record the date and any corrections.
      request: Send the index of your runbooks or operating procedures and two examples, showing where they are kept and when they were last updated.
