# SOC 2: the AICPA's Trust Services Criteria.
# These entries are model-written, and take no sentence from a standard or from the SCF. Only the
# ids and the usual short names carry over.

- group: Control environment
  requirements:
    - id: "CC1.1"
      title: Integrity and ethical values
      weight: 6
      topic: conduct
      owner: Top management
      asks: Leaders set clear expectations of honest behaviour, live by them and act when someone falls short.
      points:
        - A code of conduct, approved and backed by leadership, sets out how people are expected to behave.
        - Employees acknowledge the code of conduct when they join and when it changes.
        - Contractors are held to the same or equivalent rules of conduct.
        - Reports of misconduct are investigated and dealt with promptly, whoever is involved.
      documents: [Code of conduct, Employee handbook]
      records: [Signed code of conduct acknowledgements, Anonymized records of misconduct cases]
      risk: dishonest or careless behaviour being tolerated
      remedy: Adopt a code of conduct, have everyone accept it and act on breaches.
      steps:
        - Write the code, including how breaches are handled, and have leadership approve it.
        - Add it to onboarding for employees and contractors.
        - Collect and file an acknowledgement from everyone.
      request: Send your code of conduct and the record of who has acknowledged it, including recent hires and contractors.

    - id: "CC1.2"
      title: Board independence and oversight
      weight: 5
      topic: management-review
      owner: Top management
      asks: A board, or an equivalent body that suits the company's size, stands apart from daily management and oversees how controls are set up and how well they work.
      points:
        - A charter or similar document gives the board or governing body the job of overseeing security, risk and controls.
        - The board or governing body includes people who are independent of daily management and able to challenge it.
        - Board members have, or bring in, enough knowledge of security and the business to ask informed questions.
        - The board meets at set intervals, is briefed on security and risk, and keeps minutes.
      documents: [Board charter or bylaws, List of board members with their backgrounds]
      records: [Board minutes covering security and risk, Security briefings given to the board]
      risk: management's handling of security going unchallenged
      remedy: Have a board or advisory body with an independent voice review security and risk on a schedule.
      steps:
        - Name the oversight body, include someone outside daily management, such as an investor or adviser, and write down its duties.
        - Put security and risk on its standing agenda.
        - Hold the first briefing and keep the minutes.
      request: Send your board's charter, its members with a note of who is independent, and minutes where security was discussed. If you have no board, tell us who oversees management.

    - id: "CC1.3"
      title: Organizational structure and authority
      weight: 5
      topic: roles
      owner: Top management
      asks: It is clear how the company is organized, who reports to whom and who may decide what.
      points:
        - An up-to-date organization chart shows teams and reporting lines.
        - Roles and responsibilities are written down, for example in job descriptions.
        - A named person is responsible for security, and for each other area in scope such as privacy, with the authority to act.
        - Management reviews the structure as the business changes, under the eye of the board or owners.
      documents: [Organization chart, Security roles and responsibilities, Job descriptions]
      records: [Appointment of the security lead, Dated review of the organization chart]
      risk: duties being missed because nobody knows whose they are
      remedy: Document reporting lines and assign security duties and decision rights to named roles.
      steps:
        - Draw the organization chart and describe the key roles.
        - Name who leads security and what they may decide.
        - Have leadership approve both and keep the dated versions.
      request: Send your current organization chart and the job descriptions or policy that assign responsibility for security.

    - id: "CC1.4"
      title: Commitment to competence
      weight: 6
      topic: hiring
      owner: Head of people
      asks: The company hires people who can do the job, keeps their skills current and plans for losing those it depends on.
      points:
        - Candidates are assessed against the skills and experience that the role needs.
        - New employees and contractors pass background or reference checks suited to the role, where the law allows.
        - Staff receive ongoing training to keep their job skills current, and skill gaps are acted on.
        - Key roles have a deputy or succession plan.
      documents: [Hiring and screening procedure, Job descriptions with required skills, Training plan]
      records: [Interview evaluations and background checks for recent hires, Professional training records]
      risk: important work being done by unqualified or unvetted people
      remedy: Assess and screen people before hiring, train them for their role and arrange cover for key posts.
      steps:
        - Write down the skills and checks needed for each role.
        - Plan training and name a deputy for each key role.
        - Keep the evaluation and background check for every new hire.
      request: Send your hiring procedure, a list of recent hires, proof of interview and background check for two of them, and recent training records. Leave out the results of the checks.

    - id: "CC1.5"
      title: Accountability
      weight: 5
      topic: conduct
      owner: Head of people
      asks: People answer for the security and control duties that they have been given.
      points:
        - Staff confirm that they accept the security policies and the duties that these give them.
        - Performance reviews take place at set intervals and consider how security and control duties were carried out.
        - Failing to follow policy leads to disciplinary action, up to termination.
        - Management checks that targets, bonuses and workloads do not push people to skip controls.
      documents: [Performance review procedure, Disciplinary policy]
      records: [Completed performance reviews, Policy acknowledgements]
      risk: controls being neglected because neglect has no consequences
      remedy: Make security duties part of performance reviews and state the consequences of ignoring them.
      steps:
        - Add security duties to the review form and publish the disciplinary rules.
        - Check whether any target or bonus rewards cutting corners.
        - Complete a round of reviews and keep the dated records.
      request: Send your disciplinary policy and proof that performance reviews were completed for two employees. Ratings and pay can be removed.

- group: Communication and information
  requirements:
    - id: "CC2.1"
      title: Quality information
      weight: 5
      topic: documents
      owner: Security lead
      asks: The people who run and oversee controls have accurate, current information to work from.
      points:
        - The company has identified the information that its controls depend on, such as staff lists, system inventories, logs and scan results.
        - System architecture and data flow diagrams show where data comes from, is stored and goes, and are kept current.
        - Reports and lists used in controls come from reliable sources and are checked for being complete and accurate.
        - Management and control owners use current information from inside and outside the company, such as dashboards and vendor advisories, to run and check controls.
      documents: [Architecture and data flow diagrams, List of reports that controls rely on]
      records: [Dated reviews of diagrams and inventories, Security reports or dashboards used by management]
      risk: security decisions resting on wrong, missing or outdated information
      remedy: Identify the information that your controls rely on and keep it accurate and current.
      steps:
        - List the diagrams, inventories and reports that controls use, with a source and owner for each.
        - Check each against the live systems, correct it and record the date.
      request: Send your current architecture and data flow diagrams, and an example of a report that management uses to follow security.

    - id: "CC2.2"
      title: Internal communication
      weight: 6
      topic: communication
      owner: Security lead
      asks: Staff are told what the company is aiming for in security, what their part is and how to raise a concern.
      points:
        - Security policies, objectives and responsibilities are published where all staff can find them.
        - Staff complete security awareness training when they join and at set intervals.
        - Staff know how to report incidents and concerns, including through a confidential or anonymous whistleblower channel.
        - Changes to policies and systems are announced to the staff whom they affect.
      documents: [Information security policy, Security awareness training content, Whistleblower policy]
      records: [Training completion report, Internal announcements, Screenshot of the policy library]
      risk: staff not knowing their security duties or how to speak up
      remedy: Publish the policies, train staff on them and give them ways to report concerns.
      steps:
        - Put the policies and reporting channels in one place that everyone can reach.
        - Agree how changes are announced to staff.
        - Run awareness training and keep the completion report.
      request: Send a screenshot of where staff find policies and reporting channels, your awareness training report and one recent internal security announcement.

    - id: "CC2.3"
      title: External communication
      weight: 5
      topic: communication
      owner: Legal or compliance lead
      asks: Customers, vendors and other outsiders are told what they need to know about the service and its security, and can get in touch.
      points:
        - Security and service commitments are stated to customers in contracts, terms of service or a trust page.
        - Customers are given a description of the service and of what they must do themselves to use it securely.
        - Customers and other outsiders have a published support or security contact for reporting problems.
        - Customers are notified of changes and outages that affect them, for example by release notes or a status page.
        - Vendors and partners are told which of the company's security expectations apply to them.
      documents: [Terms of service or master service agreement, Product and security documentation for customers]
      records: [Release notes or status page history, Customer support tickets, A signed customer agreement]
      risk: customers misunderstanding commitments or being unable to report problems
      remedy: Publish your commitments, the customer's responsibilities and a contact, and announce changes that matter.
      steps:
        - State both sides' security responsibilities in your terms and documentation.
        - Publish a support and security contact and name who answers it.
        - Announce the next significant change and keep the notice.
      request: Send your standard customer terms, links to your support, security and status pages, and one recent notice to customers.

- group: Risk assessment
  requirements:
    - id: "CC3.1"
      title: Specifying objectives
      weight: 5
      topic: objectives
      owner: Top management
      asks: The company states what it must achieve clearly enough to work out what could get in the way.
      points:
        - The promises made to customers and the system requirements that follow from them are written down as objectives.
        - The objectives take in the laws, contracts and standards that apply.
        - Management approves the objectives and says how much risk it will tolerate in meeting them.
        - The risk assessment starts from the company's stated objectives.
      documents: [Statement of service commitments and system requirements, Risk management policy]
      records: [Management approval of the objectives, Risk assessment that refers to the objectives]
      risk: assessing risks without knowing what has to be protected or delivered
      remedy: Write down your service commitments and security objectives and base the risk assessment on them.
      steps:
        - Gather the commitments in your contracts, SLAs and applicable laws.
        - Turn them into a short list of objectives with a risk tolerance, and record management's approval.
      request: Send the document that states your security objectives and commitments to customers, showing who approved it.

    - id: "CC3.2"
      title: Risk identification and analysis
      weight: 9
      topic: risk
      owner: Security lead
      asks: The company works out what could stop it meeting its objectives, how serious each risk is and what to do about it.
      points:
        - A risk assessment is carried out at set intervals by a documented method.
        - The risk assessment covers threats and weaknesses across systems, data, people and vendors.
        - Each risk is scored for likelihood and impact and entered in a risk register.
        - Each risk has an owner and a decision to mitigate, accept, transfer or avoid it, which management reviews.
      documents: [Risk management policy, Risk assessment method]
      records: [Risk register, Latest risk assessment with management sign-off]
      risk: serious threats going unrecognized and untreated
      remedy: Assess risks on a schedule and keep a register with a score, owner and decision for each.
      steps:
        - Agree a simple method for scoring likelihood and impact.
        - Hold a risk workshop with the people who know the systems and the business.
        - Record the risks and decisions in the register and have management sign it off.
      request: Send your risk assessment method and current risk register, showing when management last reviewed it.

    - id: "CC3.3"
      title: Fraud risk
      weight: 4
      topic: risk
      owner: Top management
      asks: The risk assessment includes deliberate wrongdoing by insiders or outsiders.
      points:
        - The risk assessment names fraud scenarios, such as theft of data or money, falsified records and bribery.
        - The fraud risk assessment looks at who would have a motive and a chance to commit fraud, including managers overriding controls.
        - The risk assessment covers fraud through IT systems, such as abuse of admin access or fake payment requests.
      documents: [Risk management policy that covers fraud]
      records: [Fraud risks in the risk register, Notes of the fraud risk discussion]
      risk: fraud succeeding because nobody considered how it could happen
      remedy: Add fraud scenarios to the risk assessment and rate them like any other risk.
      steps:
        - Discuss how staff, managers, vendors or outsiders could defraud the company or its customers.
        - Score each scenario and record it in the risk register with a response.
      request: Send the part of your risk assessment that deals with fraud and insider misuse.

    - id: "CC3.4"
      title: Assessing significant change
      weight: 5
      topic: risk
      owner: Security lead
      asks: The company notices big changes in and around the business and considers whether its controls still fit.
      points:
        - The risk assessment considers outside changes, such as new laws, threats and market conditions.
        - The risk assessment considers inside changes, such as new products, technology, leaders, key vendors or rapid growth.
        - A significant change prompts a fresh look at the risks and controls that it affects.
      documents: [Risk management policy with triggers for reassessment]
      records: [Risk register updates made after a change, Minutes discussing the effect of a change]
      risk: controls falling out of date as the business changes
      remedy: Reassess risks whenever the business, its technology or its surroundings change significantly.
      steps:
        - List the kinds of change that trigger a reassessment and who raises them.
        - Go through the major changes since the last assessment and record their effect in the risk register.
      request: Tell us the main changes to your business, leadership, systems or vendors in the period, and send the risk assessment that considered them.

- group: Monitoring activities
  requirements:
    - id: "CC4.1"
      title: Ongoing and separate evaluations
      weight: 7
      topic: audit
      owner: Security lead
      asks: The company checks for itself that its controls are in place and working.
      points:
        - Controls are checked through routine monitoring, such as a compliance dashboard, or through separate reviews, such as internal audits and self-assessments.
        - What is checked, and how often, is planned according to risk.
        - Evaluations, such as a penetration test or control review, are done by people with the skill and objectivity to judge.
        - The results of each evaluation are recorded.
      documents: [Control monitoring or internal audit plan]
      records: [Internal audit or control self-assessment results, Penetration test report, Compliance monitoring reports]
      risk: controls failing without anyone finding out
      remedy: Check your controls to a plan, using someone other than their operator where you can.
      steps:
        - Plan which controls are checked, how, when and by whom.
        - Carry out the first review, with outside testing for high-risk systems, and keep the report.
      request: Send your latest internal audit, control self-assessment or compliance monitoring report, and your latest penetration test report if you have one.

    - id: "CC4.2"
      title: Evaluating and communicating deficiencies
      weight: 6
      topic: corrective-action
      owner: Security lead
      asks: When a control is found wanting, the people who can fix it hear promptly and the fix is followed through.
      points:
        - Findings from audits, tests and monitoring are logged and rated for seriousness.
        - Each finding goes promptly to an owner, with a corrective action and a due date.
        - Serious deficiencies are reported to top management and, where warranted, the board.
        - Remediation is tracked until the finding is closed.
      documents: [Corrective action procedure]
      records: [Findings or corrective action log, Reports of deficiencies to management]
      risk: known control weaknesses staying unfixed
      remedy: Log every control finding with an owner and due date, and report progress to management.
      steps:
        - Gather the open findings in one log and rate them.
        - Give each an owner and a due date.
        - Review the log with management and keep the notes.
      request: Send your log of audit and test findings with owners and status, and an example of how they were reported to management.

- group: Control activities
  requirements:
    - id: "CC5.1"
      title: Selecting and developing control activities
      weight: 6
      topic: risk
      owner: Security lead
      asks: The company chooses controls that answer the risks it has found and bring them down to a level it can accept.
      points:
        - Each risk that needs treatment is mapped to one or more controls, for example in a control matrix.
        - The controls suit the way the business works and include some that prevent problems and some that detect them.
        - Conflicting duties are split between people, or a compensating review is added where the team is too small.
      documents: [Control matrix mapped to risks, Segregation of duties rules]
      records: [Approved risk treatment plans, Latest review of the control matrix]
      risk: identified risks having no control that addresses them
      remedy: Map each significant risk to the controls that reduce it and fill the gaps.
      steps:
        - List the controls against the risks in the register.
        - Design controls for uncovered risks and for conflicting duties.
        - Have management approve the control matrix and keep that version.
      request: Send your list of controls showing which risks each addresses, and explain how you separate conflicting duties.

    - id: "CC5.2"
      title: General controls over technology
      weight: 6
      topic: operations
      owner: Head of IT
      asks: The company has decided on a basic set of IT controls for the technology on which its service and its other controls depend.
      points:
        - The systems that the service and its automated controls depend on are identified.
        - IT general controls are defined for the in-scope systems, covering access, infrastructure and daily operations.
        - Controls are defined for how technology is bought, built and maintained.
      documents: [IT general controls in the control matrix, IT operations and development policies]
      records: [List of in-scope systems with their controls, Latest review of the IT controls]
      risk: key systems being run without basic IT controls
      remedy: Define access, change and operations controls for every system that the service relies on.
      steps:
        - List the systems behind the service, including cloud platforms and SaaS tools.
        - For each, note who may get in, how changes are approved and how it is backed up and monitored, and fill the gaps.
        - Have the result reviewed and keep the sign-off.
      request: Send the list of systems behind your service and, for each, how you control who gets in, how changes are made and how it is kept running.

    - id: "CC5.3"
      title: Policies and procedures
      weight: 7
      topic: policy
      owner: Security lead
      asks: Controls are set out in policies that say what must happen and procedures that say how, and people carry them out.
      points:
        - Written security policies are approved by management and cover the controls in scope.
        - Procedures say who performs each control, how and when.
        - Control tasks are done on time by their owners, and exceptions are recorded and followed up.
        - Each policy has an owner and is reviewed and updated at set intervals.
      documents: [Set of security policies, Operating procedures]
      records: [Policy approval and review history, Calendar of completed control tasks, Policy exception log]
      risk: controls depending on memory and being performed inconsistently
      remedy: Write and approve policies and procedures that match real practice, and review them on a schedule.
      steps:
        - Write the missing policies and procedures and give each an owner.
        - Put recurring control tasks and policy reviews in a calendar.
        - Have management approve the set and record the date.
      request: Send your security policies and main procedures, showing the owner, approver and last review date of each.

- group: Logical and physical access controls
  requirements:
    - id: "CC6.1"
      title: Logical access security
      weight: 10
      topic: sign-in
      owner: Head of IT
      asks: The company knows which systems and data need protecting and guards them with sign-in controls, restricted access and encryption.
      points:
        - An inventory lists the systems and data that need protection.
        - Users sign in with a unique account, directly or through single sign-on, under password rules and with multi-factor authentication (MFA) where the risk calls for it.
        - Production infrastructure and databases are isolated, and only authorized people and services can reach them.
        - Sensitive data is encrypted at rest where the risk or a commitment calls for it.
        - Encryption keys, API keys and service account secrets are stored securely, with restricted access.
      documents: [Access control policy, Password and authentication policy, Encryption and key management policy]
      records: [MFA and password settings, Asset inventory, Encryption at rest settings]
      risk: unauthorized people getting into systems and reading customer data
      remedy: Put every in-scope system behind unique accounts and MFA, and encrypt the sensitive data in it.
      steps:
        - List the in-scope systems and data stores and how each is accessed.
        - Enforce MFA, remove shared logins, turn on encryption and move secrets into a vault.
        - Export the settings of each system and keep them.
      request: Send your system inventory and screenshots of the password, MFA, encryption and key storage settings for production and your identity provider. Do not send any actual password or key.

    - id: "CC6.2"
      title: User registration and deprovisioning
      weight: 9
      topic: access
      owner: Head of IT
      asks: An account is created only for someone who has been approved, and is shut off when they should no longer have it.
      points:
        - A new account is requested and approved before login credentials are issued.
        - Contractor accounts, and customer accounts that the company manages, are also registered and approved before use.
        - Accounts are disabled within a set time when someone leaves, as part of offboarding.
        - Account lists are checked at set intervals for former staff and for unused or unknown accounts.
      documents: [Access control policy, Onboarding and offboarding procedure]
      records: [List of joiners and leavers, Approved account requests, Offboarding tickets with dates of removal]
      risk: unapproved people or former staff holding working accounts
      remedy: Approve each account before creating it and disable it by a set deadline when its holder leaves.
      steps:
        - Set up a request and approval step for new accounts.
        - Add every system to the offboarding checklist, with a deadline.
        - Compare current accounts with the staff list and record those removed.
      request: Send the list of people who joined or left in the period, with the account approvals for two joiners and proof of when two leavers' accounts were disabled.

    - id: "CC6.3"
      title: Role-based access and least privilege
      weight: 9
      topic: access
      owner: Head of IT
      asks: People have only the permissions that their job needs, and those permissions change when the job does.
      points:
        - Permissions are assigned by role on the basis of least privilege, and conflicting duties are kept apart.
        - Added or changed permissions are approved by a manager or system owner.
        - Permissions that are no longer needed are revoked when someone changes role or leaves.
        - Admin and other privileged access is limited to the few people who need it.
        - User access reviews at set intervals confirm that each person's permissions still fit their job.
      documents: [Access control policy, Role and permission matrix]
      records: [Last user access review with the changes made, Approved permission changes, List of administrators]
      risk: people having more access than their job needs
      remedy: Grant permissions by role, keep administrators few and review access on a schedule.
      steps:
        - Define the roles and their permissions in each key system.
        - Trim existing access to match and require approval for changes.
        - Carry out an access review and keep the results and removals.
      request: Send the users and roles in your key systems, your latest access review and the approval for one recent change of permissions.

    - id: "CC6.4"
      title: Physical access
      weight: 5
      topic: premises
      owner: Office or facilities manager
      asks: Only approved people can get into the offices, data centres and storage areas that hold systems or sensitive data.
      points:
        - Entry to offices and server rooms needs a badge or key that is issued after approval.
        - Badges and keys are recovered or cancelled when someone leaves, and the list of holders is reviewed.
        - Visitors are signed in and escorted.
        - Where a cloud or hosting provider runs the data centre, its physical security is confirmed, for example from its SOC 2 report.
      documents: [Physical security policy]
      records: [Badge or key holder list and its last review, Visitor log, Review of the hosting provider's report]
      risk: intruders reaching equipment or records in person
      remedy: Control and review who can enter your premises, and confirm that your hosting provider does the same.
      steps:
        - List the places that hold systems or sensitive data and who controls entry to each.
        - Set up approval, visitor and leaver routines for your own sites.
        - Review the key holders and the provider's report and record the outcome.
      request: Send your list of badge or key holders and a recent visitor log. If your systems are all hosted, send your review of the provider's SOC 2 report.

    - id: "CC6.5"
      title: Secure disposal of assets
      weight: 5
      topic: equipment
      owner: Head of IT
      asks: Old hardware stays protected until the data and software on it have been made unrecoverable.
      points:
        - Laptops, drives and other media are securely wiped or destroyed before they are discarded, sold or returned.
        - Retired equipment is kept locked up and tracked until it has been sanitized.
        - Each wipe or destruction is recorded, with a certificate when a vendor does it.
      documents: [Asset and media disposal procedure]
      records: [List of disposed devices, Wipe logs or certificates of destruction]
      risk: data being recovered from discarded hardware
      remedy: Wipe or destroy all storage before hardware leaves your control, and keep proof.
      steps:
        - Choose a sanitization method for each kind of device and a locked place for those waiting.
        - Process the retired devices and record each serial number and outcome.
      request: Send your disposal procedure, the list of devices retired in the period and the wipe record or destruction certificate for one.

    - id: "CC6.6"
      title: Boundary protection
      weight: 9
      topic: network
      owner: Head of IT
      asks: Systems are defended against attackers coming from the internet or anywhere else outside them.
      points:
        - Firewalls or security groups deny inbound traffic except on approved ports, and their rules are reviewed.
        - Remote access to production needs MFA and goes through a protected route, such as a VPN, bastion host or zero trust proxy.
        - Internet-facing services have defences suited to their risk, such as a web application firewall (WAF) or intrusion prevention.
        - Passwords and tokens are encrypted when they cross outside networks.
      documents: [Network security policy, Network diagram]
      records: [Firewall or security group rules and their last review, Remote access and MFA settings, WAF or intrusion prevention settings]
      risk: outside attackers breaking in through exposed services
      remedy: Close unneeded routes in from the internet and require MFA for remote access.
      steps:
        - List everything that can be reached from the internet.
        - Close what is not needed and put admin access behind a VPN or similar with MFA.
        - Review the firewall rules and keep the result.
      request: Send your network diagram, your firewall or security group rules and the settings that protect remote access to production.

    - id: "CC6.7"
      title: Data transmission and movement
      weight: 8
      topic: data-handling
      owner: Head of IT
      asks: Data is sent, copied or carried out only by those allowed to, and is protected on the way.
      points:
        - Data is encrypted in transit over public networks, for example with TLS or SFTP.
        - Exporting and sharing sensitive data is limited to approved people and channels, for example by data loss prevention (DLP) rules.
        - USB drives and other removable media are blocked or encrypted.
        - Laptops and phones that carry company data are protected, for example by disk encryption and mobile device management (MDM).
      documents: [Data handling and transfer policy, Encryption policy, Mobile device and removable media policy]
      records: [TLS settings or scan results, Device encryption report, Sharing and USB restrictions]
      risk: data being intercepted, leaked or lost while on the move
      remedy: Encrypt data in transit and on portable devices, and limit how it can be taken out.
      steps:
        - List the ways that data leaves your systems and decide which are allowed.
        - Enforce TLS, device encryption and limits on sharing and USB storage.
        - Check each setting and keep the reports.
      request: Send proof of encryption in transit, a report of laptop encryption and your rules or settings for file sharing and USB drives.

    - id: "CC6.8"
      title: Unauthorized and malicious software
      weight: 7
      topic: devices
      owner: Head of IT
      asks: Malware and unapproved software are kept off the company's systems, or are found and dealt with.
      points:
        - Antivirus or endpoint detection and response (EDR) runs and stays updated on laptops and servers that are exposed to malware.
        - Installing software is limited to approved people or approved applications.
        - Unexpected software or file changes on production systems are prevented or detected, for example by immutable images or file integrity monitoring.
        - Files from outside are scanned, and malware detections are quarantined and followed up.
      documents: [Malware protection policy, Software installation rules]
      records: [Antivirus or EDR coverage report, Installation restriction settings, Malware alerts and their outcome]
      risk: ransomware or unapproved software running on company systems
      remedy: Run malware protection on exposed devices and restrict what can be installed.
      steps:
        - Deploy malware protection with automatic updates and alerts.
        - Limit installation rights on laptops and servers.
        - Compare coverage with the device list and keep the report.
      request: Send a report showing malware protection on your laptops and servers, and the rules or settings that limit software installation.

- group: System operations
  requirements:
    - id: "CC7.1"
      title: Vulnerability and configuration monitoring
      weight: 9
      topic: vulnerabilities
      owner: Security lead
      asks: The company finds out when a changed setting or a newly published flaw leaves its systems open to attack.
      points:
        - Secure baseline configurations or hardening standards are defined for production systems.
        - Systems are monitored for misconfiguration and drift from the baseline.
        - Vulnerability scans of infrastructure, applications and dependencies run at set intervals and after major changes.
        - Findings are rated by severity and patched or otherwise resolved within set deadlines.
      documents: [Vulnerability management policy, Hardening standards]
      records: [Vulnerability scan reports, Configuration monitoring alerts, Remediation tickets]
      risk: attackers exploiting unpatched flaws or unsafe settings
      remedy: Scan for vulnerabilities and configuration drift, and fix findings by deadlines based on severity.
      steps:
        - Set baselines and remediation deadlines.
        - Turn on vulnerability scanning and configuration checks for all of production.
        - Fix the serious findings and keep the tickets and rescan.
      request: Send your hardening standards, recent vulnerability and configuration scan results, and tickets showing when serious findings were fixed.

    - id: "CC7.2"
      title: Security event and anomaly monitoring
      weight: 8
      topic: logging
      owner: Security lead
      asks: Systems are watched for signs of attack, error or physical disruption, and anything unusual is looked into.
      points:
        - Logs of logins, admin actions and system activity are collected from production and kept safe.
        - Alerts flag suspicious or abnormal activity, for example through a SIEM, intrusion detection or cloud threat detection.
        - Someone reviews each alert to see whether it is a security event.
        - The monitoring tools are checked so that a silent or missing log source is noticed.
      documents: [Logging and monitoring policy]
      records: [Log sources and alert rules, Recent alerts with review notes]
      risk: attacks or failures going unnoticed
      remedy: Collect production logs, alert on unusual activity and have a named person review the alerts.
      steps:
        - Send the logs of key systems to one protected place.
        - Set alert rules, including one for logs that stop, and route them to a responder.
        - Trigger a test alert and record how it was handled.
      request: Send screenshots of your log sources and alert rules, and two recent alerts showing who looked at them and what they found.

    - id: "CC7.3"
      title: Security event evaluation
      weight: 7
      topic: incidents
      owner: Security lead
      asks: Each security event is examined to decide whether it is an incident, and action follows if it is.
      points:
        - Written criteria say when an event counts as a security incident and how its severity is set.
        - Reported and detected events are logged and triaged by a named person.
        - Triage establishes the impact, including whether customer, confidential or personal data was affected.
        - Confirmed incidents are escalated for response, and the reason for closing other events is noted.
      documents: [Incident response plan with triage criteria and severity levels]
      records: [Security event log, Triage tickets showing the decision]
      risk: a real incident being dismissed or recognized too late
      remedy: Triage every security event against written criteria and record the decision.
      steps:
        - Define what an incident is, the severity levels and who decides.
        - Start one log for all security events.
        - Triage the recent events and record each outcome.
      request: Send your criteria for classifying incidents and the log of security events for the period, including some that turned out not to be incidents.

    - id: "CC7.4"
      title: Incident response
      weight: 9
      topic: incidents
      owner: Security lead
      asks: When an incident happens, the company follows a prepared plan to stop it, remove its cause and tell those who need to know.
      points:
        - An incident response plan names who leads, who helps and how they are reached.
        - Incidents are investigated, contained and eradicated by following the plan.
        - Management, affected customers and regulators are notified as contracts and the law require.
        - Each incident has a record of its timeline, actions and resolution.
        - The response plan is reviewed at set intervals for how well it works, for example in a tabletop exercise.
      documents: [Incident response plan, Incident contact list and notification templates]
      records: [Incident tickets or reports, Incident notifications sent, Tabletop exercise notes]
      risk: a slow or confused response making an incident worse
      remedy: Adopt an incident response plan with named roles, practise it and record every incident.
      steps:
        - Write the plan, covering roles, containment and notification.
        - Brief the responders and set up an incident record template.
        - Run a tabletop exercise and keep the notes.
      request: Send your incident response plan, the list of incidents in the period and the full record of one. If there were none, send your latest exercise.

    - id: "CC7.5"
      title: Incident recovery
      weight: 7
      topic: incidents
      owner: Head of IT
      asks: After an incident the company can bring systems and data back to a safe working state, and it learns from what happened.
      points:
        - Recovery procedures describe how to rebuild systems and restore clean data after an incident.
        - Management and affected users are kept informed of progress until service is restored.
        - A post-incident review finds the root cause and leads to changes that prevent a repeat.
        - Recovery from an incident is rehearsed at set intervals, and the procedures are improved from the results.
      documents: [Recovery section of the incident response plan, Rebuild and restore runbooks]
      records: [Post-incident reviews with follow-up actions, Recovery exercise results]
      risk: long outages after an incident, or the same incident recurring
      remedy: Write and rehearse recovery steps, and hold a review after each significant incident.
      steps:
        - Write runbooks for rebuilding and restoring the key systems.
        - Add a post-incident review to the closing of an incident.
        - Rehearse a recovery and record the lessons.
      request: Send your recovery procedures and your latest post-incident review or recovery exercise, with the actions that followed.

- group: Change management
  requirements:
    - id: "CC8.1"
      title: Change management
      weight: 10
      topic: changes
      owner: Head of engineering
      asks: Changes to code, infrastructure, data and procedures go through a controlled path from request to release.
      points:
        - Each change, including patches and infrastructure changes, is authorized, described and tracked in a ticket or pull request under a written process.
        - Changes are tested before release in an environment apart from production, and any real customer data used there stays protected.
        - Someone other than the author reviews and approves a change before it is deployed, or a compensating review follows.
        - Only authorized people or the CI/CD pipeline can deploy to production, and a failed change can be rolled back.
        - Emergency changes are recorded and are reviewed and approved soon afterwards.
      documents: [Change management policy, Software development life cycle procedure]
      records: [List of production changes in the period, Pull requests with approval and test results, Branch protection and deployment settings]
      risk: faulty or unauthorized changes reaching production
      remedy: Require a record, a test and a second person's approval for each production change.
      steps:
        - Write the process for normal and emergency changes.
        - Enforce reviews and passing tests with branch protection, and restrict who can deploy.
        - Check a sample of recent changes and record the result.
      request: Send your change policy, branch protection settings and the list of production changes in the period, with the review and tests for three of them.

- group: Risk mitigation
  requirements:
    - id: "CC9.1"
      title: Business disruption risk mitigation
      weight: 6
      topic: continuity
      owner: Top management
      asks: The company has worked out what could seriously interrupt its business and has prepared ways to soften the blow.
      points:
        - Events that could disrupt the business, such as a cloud outage, ransomware or loss of key staff, are identified with their impact.
        - A business continuity plan sets out workarounds, responsibilities and communications for those events, and is kept current.
        - Management has considered insurance, such as cyber insurance, to cover financial losses.
      documents: [Business continuity plan, Business impact analysis]
      records: [Latest review or exercise of the continuity plan, Insurance certificate or decision on insurance]
      risk: a major disruption threatening the survival of the business
      remedy: Plan how the business carries on through its most likely disruptions and decide what to insure.
      steps:
        - List the critical activities and what could interrupt them.
        - Write a continuity plan and decide whether to buy insurance.
        - Walk through the plan with management and keep the notes.
      request: Send your business continuity plan with the date of its last review, and your cyber insurance certificate if you have one.

    - id: "CC9.2"
      title: Vendor and business partner risk
      weight: 8
      topic: suppliers
      owner: Procurement lead
      asks: The company knows the risks that its vendors and partners bring and keeps them in hand from selection to exit.
      points:
        - A vendor inventory gives each vendor an owner and a risk rating based on its access and importance.
        - Vendors pass a security review in proportion to their risk before they are engaged.
        - Vendor contracts cover security, confidentiality, service levels and notice of incidents.
        - Critical vendors are reassessed at set intervals, for example by reading their SOC 2 reports, and problems are followed up.
        - When a vendor relationship ends, its access is removed and data is returned or deleted.
      documents: [Vendor management policy, Standard vendor security terms]
      records: [Vendor inventory with risk ratings, Completed vendor reviews, Signed vendor agreements]
      risk: a vendor's breach or failure harming the company and its customers
      remedy: Rate vendors by risk, put security terms in their contracts and review the critical ones on a schedule.
      steps:
        - List the vendors, with an owner and a risk rating for each.
        - Check the contracts for security terms and define the checks for new and departing vendors.
        - Review each critical vendor's assurance report or questionnaire and record the conclusion.
      request: Send your vendor list with risk ratings, and the contract and latest security review for two critical vendors.

- group: Availability
  requirements:
    - id: "A1.1"
      title: Capacity management
      weight: 6
      topic: operations
      owner: Operations lead
      asks: The company tracks the load on its systems and adds capacity before a shortage affects the service.
      points:
        - Use of CPU, memory, storage and network is monitored, with alerts at set thresholds.
        - Demand is forecast from trends and expected growth, allowing for peaks and failed components.
        - Capacity is added, by autoscaling or a planned change, when usage or forecasts call for it.
      documents: [Capacity management procedure]
      records: [Utilization dashboards and alert settings, Capacity forecasts, Autoscaling settings]
      risk: the service slowing or failing under load
      remedy: Monitor usage against thresholds, forecast demand and scale ahead of it.
      steps:
        - Set usage alerts for each production component.
        - Turn on autoscaling or write down how capacity is added.
        - Review the trends against expected growth and keep the notes.
      request: Send screenshots of your capacity dashboards, alerts and scaling settings, and your latest capacity review.

    - id: "A1.2"
      title: Environmental protections, backups and recovery infrastructure
      weight: 8
      topic: backups
      owner: Head of IT
      asks: The service is protected against fire, power loss and similar events, its data is backed up, and there is somewhere to recover it to.
      points:
        - The facilities that host the service have monitored and maintained fire protection, cooling and backup power, whether run in-house or by a provider.
        - Data is backed up on a set schedule, and failed backups raise an alert and are fixed.
        - Backups are protected and stored away from the primary site, such as in another region.
        - Redundant or standby infrastructure, such as multiple availability zones, can take over after a failure where availability commitments need it.
        - A disaster recovery plan says how service is restored as promised to customers, usually with recovery time and recovery point objectives (RTO and RPO).
      documents: [Backup policy, Disaster recovery plan, Architecture diagram showing redundancy]
      records: [Backup settings and job history, Replication or multi-zone settings, Review of the hosting provider's report]
      risk: a site failure causing a long outage or permanent data loss
      remedy: Back up to a separate location, provide standby infrastructure and confirm that the hosting site is protected.
      steps:
        - Set recovery objectives and write the disaster recovery plan.
        - Set up monitored backups and redundancy that meet those objectives.
        - Confirm the hosting site's protections and file that check with the backup history.
      request: Send your disaster recovery plan, backup settings and recent job history, and proof of redundancy and of your hosting site's fire and power protection.

    - id: "A1.3"
      title: Recovery plan testing
      weight: 7
      topic: continuity
      owner: Head of IT
      asks: The company proves by testing that it can recover its systems and data.
      points:
        - The disaster recovery plan is tested at set intervals against a realistic scenario.
        - Backups are restored in a test to confirm that the data is complete and usable.
        - Test results are compared with the recovery objectives, and the plan is corrected where it fell short.
      documents: [Disaster recovery plan with a test schedule]
      records: [Disaster recovery test report, Backup restore test results]
      risk: discovering during a real disaster that recovery does not work
      remedy: Test the recovery plan and backup restores on a schedule and fix what fails.
      steps:
        - Choose a scenario, a date and what counts as success.
        - Run the test, including a restore from backup.
        - Record the timings, problems and changes to the plan.
      request: Send the reports of your latest disaster recovery test and backup restore test, with any follow-up actions.

- group: Confidentiality
  requirements:
    - id: "C1.1"
      title: Identifying and retaining confidential information
      weight: 7
      topic: data-handling
      owner: Security lead
      asks: The company knows which information is confidential, where it is and how long to keep it, and keeps it safe for that time.
      points:
        - A data classification policy defines confidential information and how it is handled.
        - Confidential data is classified when it is received or created, and its locations are recorded.
        - A retention period is set for each kind of confidential data, in line with contracts and the law.
        - Confidential data is protected from accidental or early deletion during that period.
      documents: [Data classification and handling policy, Data retention schedule]
      records: [Inventory of confidential data, Retention and deletion protection settings]
      risk: confidential information being mishandled or lost because nobody identified it
      remedy: Classify confidential data, record where it is held and set how long it is kept.
      steps:
        - Define the classification levels and their handling rules.
        - Set retention periods and apply them in each system.
        - Record each store of confidential data in an inventory.
      request: Send your data classification policy, your retention schedule and the list of where confidential data is held.

    - id: "C1.2"
      title: Disposing of confidential information
      weight: 6
      topic: data-handling
      owner: Head of IT
      asks: Confidential information is destroyed when the time to keep it is over.
      points:
        - Confidential data that has reached the end of its retention period is flagged for disposal.
        - Customer data is deleted within the promised time after a contract ends or the customer asks.
        - Disposal makes the data unrecoverable, takes in backups and paper copies, and is recorded.
      documents: [Data retention and disposal policy, Customer data deletion procedure]
      records: [Deletion tickets or logs, List of customers who left in the period]
      risk: confidential data being kept, and exposed, after it should be gone
      remedy: Delete confidential data when its retention period or contract ends, and record it.
      steps:
        - Write down what triggers deletion and how it is done in each system.
        - Add data deletion to customer offboarding.
        - Delete what is overdue and keep the log.
      request: Send your deletion procedure, the list of customers who left in the period and proof that the data of one was deleted.

- group: Processing integrity
  requirements:
    - id: "PI1.1"
      title: Processing specifications and data definitions
      weight: 5
      topic: processing
      owner: Head of engineering
      asks: The company defines what its service does with data and what that data means, and shares this with the people who rely on it.
      points:
        - Product specifications describe the processing that the service performs and the results to expect.
        - The data that goes in and comes out is defined, with its fields, formats, units and sources, for example in a data dictionary or API reference.
        - The specifications and definitions are available to users and updated when the service changes.
      documents: [Product or service specifications, Data dictionary or API documentation]
      records: [Published user documentation, Revision history of the specifications]
      risk: users supplying the wrong data or misreading the results
      remedy: Document and publish what the service processes and what its data means.
      steps:
        - Describe the inputs, processing rules and outputs of each service in scope.
        - Add a documentation update to the release checklist.
        - Publish the documentation and keep the dated version.
      request: Send the specifications and data definitions for your service, and show where customers can find them.

    - id: "PI1.2"
      title: Input completeness and accuracy
      weight: 7
      topic: processing
      owner: Head of engineering
      asks: Data entering the system is checked so that it is whole, correct and from an accepted source.
      points:
        - Input validation checks required fields, formats, ranges and duplicates against defined rules.
        - Imports and feeds are checked for completeness, for example with record counts or control totals.
        - Rejected input is reported to the sender or queued for correction.
        - A record is kept of what was received, when and from whom.
      documents: [Input validation rules, Data intake procedure]
      records: [Examples of rejected input, Import logs and reconciliations]
      risk: wrong, missing or duplicate data entering the system
      remedy: Validate all input against written rules and follow up what is rejected.
      steps:
        - Define valid input for each form, API and file feed.
        - Add the missing checks and a way to handle rejects.
        - Test with bad input and keep the results.
      request: Send your input validation rules, an example of bad input being rejected and a recent log of data received.

    - id: "PI1.3"
      title: Processing completeness and accuracy
      weight: 7
      topic: processing
      owner: Head of engineering
      asks: The system processes all the data that it should, correctly and on time, and errors are caught and put right.
      points:
        - Calculations and business rules are defined and verified, for example by automated tests.
        - Jobs and queues are monitored, and failures or delays raise an alert.
        - Reconciliations or similar checks show that each record was processed once and none was lost.
        - Processing runs and errors are logged, and errors are corrected promptly.
      documents: [Processing rules or specifications, Error handling and reconciliation procedure]
      records: [Job monitoring logs and alerts, Reconciliation reports, Tickets for processing errors]
      risk: transactions being processed wrongly, twice, late or not at all
      remedy: Monitor and reconcile processing, and track each error until it is corrected.
      steps:
        - List the key processing jobs and their expected results.
        - Add tests, failure alerts and a reconciliation for each.
        - Run the first reconciliation and record how differences were resolved.
      request: Send a recent reconciliation or job monitoring report, and the ticket for one processing error showing how it was corrected.

    - id: "PI1.4"
      title: Output delivery
      weight: 6
      topic: processing
      owner: Operations lead
      asks: Reports, files and other results are whole and correct, and reach the right recipient when promised.
      points:
        - Output is checked against its specification for missing or wrong data before or as it is released.
        - Output is protected on its way and available only to the intended customer or recipient.
        - Deliveries are logged, and late or failed ones are noticed and resent.
      documents: [Output and delivery procedure, Output specifications and delivery deadlines]
      records: [Delivery logs, Output checks or reconciliations]
      risk: results being wrong, late or sent to the wrong recipient
      remedy: Check output, restrict it to its intended recipients and track its delivery.
      steps:
        - List each output with its recipients and deadline.
        - Add accuracy checks and alerts for failed delivery.
        - Trace a sample of outputs to their recipients and keep the result.
      request: Send a description of how output is checked and who can receive it, with a recent delivery log.

    - id: "PI1.5"
      title: Storage of inputs and outputs
      weight: 5
      topic: processing
      owner: Head of engineering
      asks: Data is stored whole and unaltered before, during and after processing, for as long as the specifications say.
      points:
        - Inputs, work in progress and outputs are saved promptly to defined locations and archived for a set time.
        - Stored records are protected against unauthorized change, corruption and loss.
        - The integrity of stored data is checked, for example with checksums or database constraints.
        - Changes to stored records and archiving runs are logged.
      documents: [Data storage and archiving procedure]
      records: [Integrity check results, Storage permission and versioning settings, Audit trail of data changes]
      risk: stored records being corrupted, altered or lost
      remedy: Define where processing data is stored, restrict changes to it and check its integrity.
      steps:
        - Write down where inputs, queued items and outputs are held and for how long.
        - Restrict write access and turn on versioning or an audit trail.
        - Run an integrity check and keep the result.
      request: Send a description of where processing data is stored and archived, the settings that protect it and a recent integrity check.

- group: Privacy
  requirements:
    - id: "P1.1"
      title: Privacy notice
      weight: 8
      topic: privacy
      owner: Privacy lead
      asks: People are told plainly what the company does with their personal data, and are told again when that changes.
      points:
        - A privacy notice explains what personal data is collected, why, who it is shared with and how long it is kept.
        - The notice explains people's rights and choices and whom to contact.
        - The notice is dated, plainly written and easy to find by the time data is collected.
        - The notice is updated when practices change, and people are told promptly.
      documents: [Privacy notice, Procedure for updating the notice]
      records: [Screenshots of the notice at points of collection, Version history and change announcements]
      risk: people not knowing how their personal data is used
      remedy: Publish a privacy notice that matches what you do and keep it current.
      steps:
        - Compare the notice with what is really collected, used and shared, and correct it.
        - Link to it wherever personal data is collected.
        - Announce the update and keep each dated version.
      request: Send your current privacy notice, screenshots of where people see it and the announcement of its last change.

    - id: "P2.1"
      title: Choice and consent
      weight: 7
      topic: privacy
      owner: Privacy lead
      asks: People are told what choices they have over their personal data and what follows from each, and their consent is obtained where it is needed.
      points:
        - People are told how to opt in, opt out or withdraw consent, and what happens if they decline.
        - Consent, where needed, is obtained for a stated purpose, and again before data is used for a new one.
        - Where consent is taken as implied, the reasoning is written down.
        - Each person's preferences are recorded and honoured.
      documents: [Consent and preference procedure, Privacy notice]
      records: [Screenshots of consent and preference settings, Consent and opt-out logs]
      risk: personal data being used against people's wishes
      remedy: Offer clear choices, record each person's decision and act on it.
      steps:
        - List the uses of personal data and which rely on express or implied consent, and why.
        - Add clear opt-in and opt-out options that explain the effect.
        - Test an opt-out from start to finish and keep the log.
      request: Send screenshots of the privacy choices that you offer, a sample of consent records and your reasoning for any implied consent. Remove personal details from the sample.

    - id: "P3.1"
      title: Collection of personal information
      weight: 6
      topic: privacy
      owner: Privacy lead
      asks: The company collects only the personal data that it needs for its stated purposes, and does so openly and within the law.
      points:
        - Each item of personal data collected is needed for a stated purpose (data minimization).
        - New forms, trackers and other ways of collecting data get a privacy review before they go live.
        - Outside sources of personal data are checked for being trustworthy and lawful, and people are told that they are used.
      documents: [Internal privacy policy, Personal data inventory with sources and purposes]
      records: [Privacy reviews or impact assessments, Checks of third-party data sources]
      risk: collecting personal data that is excessive or unlawfully obtained
      remedy: Tie each item of personal data to a purpose and stop collecting the rest.
      steps:
        - List the personal data collected, with its source and purpose.
        - Remove the fields and trackers that are not needed.
        - Review the next new collection before launch and keep the review.
      request: Send your inventory of personal data with sources and purposes, and the privacy review of one recent form or feature.

    - id: "P3.2"
      title: Explicit consent before collection
      weight: 6
      topic: privacy
      owner: Privacy lead
      asks: Where data may be collected only with a person's express agreement, the company explains this and gets that agreement first.
      points:
        - The data that needs explicit consent, such as health, biometric or other sensitive data, is identified.
        - People are told why their consent is needed and what refusing will mean.
        - Consent is given by a clear action, such as ticking a box or signing, before the data is collected.
        - A record shows who consented, when and to what wording.
      documents: [Consent procedure, Consent forms or screens]
      records: [Timestamped explicit consent records]
      risk: collecting sensitive data without the person's agreement
      remedy: Ask for and record explicit consent before collecting any data that needs it.
      steps:
        - Identify which data needs explicit consent under the law or your commitments.
        - Put an opt-in step with an explanation ahead of its collection.
        - Check a sample of people for recorded consent and keep the result.
      request: Send the form or screen that asks for explicit consent and a sample of the records with personal details removed, or tell us why none of your data needs it.

    - id: "P4.1"
      title: Use of personal information
      weight: 7
      topic: privacy
      owner: Privacy lead
      asks: Personal data is used only for the purposes that people were told about.
      points:
        - Policy limits the use of personal data to the purposes in the privacy notice and customer contracts, unless the law requires otherwise.
        - A new use, such as marketing, analytics or training AI models, is reviewed and approved before it starts.
        - Actual use is compared with the stated purposes from time to time.
      documents: [Internal privacy policy, Record of processing activities]
      records: [Reviews of proposed new uses, Latest check of use against stated purposes]
      risk: personal data being reused in ways that people did not expect
      remedy: Record the allowed purposes for personal data and review any new use first.
      steps:
        - Write down the allowed purposes for each set of personal data and tell staff.
        - Require a privacy review before any new use.
        - Compare current uses with the notice and record the outcome.
      request: Send your record of what personal data is used for, and the review of any recent new use.

    - id: "P4.2"
      title: Retention of personal information
      weight: 6
      topic: privacy
      owner: Privacy lead
      asks: Personal data is kept for as long as its purpose or the law requires, and no longer.
      points:
        - A retention schedule gives each kind of personal data a period and a reason for it.
        - Systems apply the retention periods, and exceptions such as a legal hold are recorded.
        - Personal data is protected from accidental loss or deletion while it must be kept.
      documents: [Data retention policy and schedule]
      records: [Retention settings in key systems, Latest review of data held against the schedule]
      risk: personal data being kept too long or lost too soon
      remedy: Set a retention period for each kind of personal data and apply it in your systems.
      steps:
        - Agree the periods and check that they match the privacy notice.
        - Configure them in each system that holds personal data.
        - Look for data past its period and record what was found.
      request: Send your retention schedule for personal data and screenshots showing it applied in your main systems.

    - id: "P4.3"
      title: Disposal of personal information
      weight: 6
      topic: privacy
      owner: Privacy lead
      asks: Personal data that is no longer to be kept is erased, destroyed or anonymized so that nobody can get it back.
      points:
        - Deletion requests are logged, verified and completed within the required time.
        - Expired personal data is securely erased, shredded or anonymized.
        - Deletion extends to copies, backups and vendors, and its completion is recorded.
      documents: [Personal data deletion procedure]
      records: [Log of deletion requests, Deletion job logs or destruction certificates]
      risk: personal data surviving, or leaking, after it should have been erased
      remedy: Erase personal data securely on expiry or a valid request, wherever it is held.
      steps:
        - Write down how personal data is erased in each system and at each vendor.
        - Set up a log of deletion requests with deadlines.
        - Carry one deletion through all systems and keep the proof.
      request: Send your procedure for deleting personal data, the log of deletion requests and proof that one was completed.

    - id: "P5.1"
      title: Access to personal information
      weight: 6
      topic: privacy
      owner: Privacy lead
      asks: People who prove who they are can see and get a copy of the personal data held about them, or are told why not.
      points:
        - People can view their data or make a data subject access request (DSAR) through a published route.
        - The requester's identity is verified before any data is released.
        - A copy is provided in a readable form within the time that the law or the notice sets.
        - A refused access request is answered in writing with the reason.
      documents: [Data subject request procedure]
      records: [Log of access requests with dates, A redacted response to an access request]
      risk: people being denied their data, or it going to an impostor
      remedy: Set up a process to receive, verify and answer access requests on time.
      steps:
        - Publish how to make a request and name who handles it.
        - Write the steps for checking identity, gathering the data and refusing.
        - Run a real or trial request and log it.
      request: Send your procedure for access requests, the log for the period and one answered request with personal details removed.

    - id: "P5.2"
      title: Correction of personal information
      weight: 5
      topic: privacy
      owner: Privacy lead
      asks: People can have mistakes in their personal data put right, or are told why not.
      points:
        - People can update their own details or ask for a correction, once their identity is confirmed.
        - Corrections are passed to third parties that received the data, where promised or required.
        - A refused correction is answered in writing with the reason and any way to appeal.
      documents: [Data subject request procedure]
      records: [Log of correction requests, Notices of correction sent to third parties]
      risk: people being unable to fix wrong data about them
      remedy: Give people a way to correct their data and pass corrections on to those who hold it.
      steps:
        - Offer profile editing or a published route for correction requests.
        - Write down how corrections are made, passed on or refused.
        - Handle a real or trial request and log it.
      request: Send your procedure for correcting personal data and one completed request, or a screenshot of where people edit their own details.

    - id: "P6.1"
      title: Disclosure to third parties
      weight: 7
      topic: privacy
      owner: Privacy lead
      asks: Personal data is passed to an outside party only for stated purposes and once the person has expressly agreed, unless the law requires it.
      points:
        - Personal data is shared only with approved third parties and for purposes that people were told about.
        - The person gives explicit consent before their data is shared, unless the law requires the disclosure.
        - A new recipient or a new reason for sharing is reviewed, and fresh consent is sought where needed.
        - Recipients are told the privacy rules or instructions that come with the data.
      documents: [Data sharing policy, List of subprocessors and other recipients]
      records: [Approvals of new data sharing, Records of consent to disclosure]
      risk: personal data being shared without the person's knowledge or agreement
      remedy: Check purpose and consent before any personal data goes to a third party.
      steps:
        - List who receives personal data and why.
        - Stop any sharing that the notice and consent do not cover, or obtain consent.
        - Require approval for new sharing and keep each decision.
      request: Send the list of third parties that receive personal data, and show the consent and approval behind one of them.

    - id: "P6.2"
      title: Record of authorized disclosures
      weight: 4
      topic: privacy
      owner: Privacy lead
      asks: The company keeps a full, current record of the personal data that it has deliberately shared.
      points:
        - A disclosure log shows what personal data was shared, with whom, when and why.
        - The log covers both routine transfers to vendors and one-off disclosures, such as to law enforcement.
        - Entries are made promptly and kept for a set period.
      documents: [Procedure for recording disclosures]
      records: [Disclosure log, Data transfer logs]
      risk: not knowing who has been given personal data
      remedy: Log every approved disclosure of personal data as it happens.
      steps:
        - Create the log and name who keeps it.
        - Enter the standing transfers and recent one-off disclosures.
      request: Send your log of personal data disclosed to third parties in the period, with personal details removed.

    - id: "P6.3"
      title: Record of unauthorized disclosures
      weight: 5
      topic: privacy
      owner: Privacy lead
      asks: The company keeps a full, current record of each time personal data got out when it should not have.
      points:
        - Every known or reported leak of personal data, including small ones such as a misdirected email, is entered in a breach register.
        - Each entry shows what happened, when, which data and people were affected and what was done.
        - Entries are made promptly and kept, whether or not anyone had to be notified.
      documents: [Personal data breach procedure]
      records: [Breach register, Privacy incident reports]
      risk: leaks of personal data going unrecorded and being repeated
      remedy: Record every unauthorized disclosure of personal data in a breach register.
      steps:
        - Create the register and add it to the incident procedure.
        - Go through past incidents and enter those that involved personal data.
      request: Send your register of personal data breaches for the period, even if it is empty.

    - id: "P6.4"
      title: Third-party privacy commitments
      weight: 7
      topic: suppliers
      owner: Privacy lead
      asks: Vendors and others who handle personal data promise to protect it, and the company checks that they do.
      points:
        - Each third party with access to personal data is bound by a data processing agreement (DPA) or similar privacy terms.
        - Each third party's compliance with its privacy terms is assessed at set intervals and when a concern arises.
        - A third party that misuses personal data or falls short must put it right, or the sharing stops.
      documents: [Data processing agreement template, Vendor management policy]
      records: [Signed DPAs, Vendor privacy assessments and follow-up actions]
      risk: vendors mishandling personal data entrusted to them
      remedy: Sign privacy terms with every third party that handles personal data and check their compliance.
      steps:
        - Find out which vendors and partners handle personal data, and sign the missing DPAs.
        - Assess each in order of risk and record the findings and actions.
      request: Send the list of vendors that handle personal data, with the signed DPA and latest privacy review for two of them.

    - id: "P6.5"
      title: Third-party breach reporting
      weight: 5
      topic: suppliers
      owner: Privacy lead
      asks: Vendors and others who handle personal data agree to tell the company if it leaks or may have leaked, and the company acts on what they report.
      points:
        - Contracts require third parties to report a known or suspected breach of personal data promptly.
        - Third parties are given a contact for such reports, and it reaches the right person.
        - A vendor's breach notice is handled under the company's incident response plan.
      documents: [Breach notification clause in vendor contracts, Incident response plan]
      records: [Signed contracts with the breach clause, Vendor breach notices and their follow-up]
      risk: hearing late, or never, of a vendor's personal data breach
      remedy: Require vendors to report personal data breaches and feed their reports into incident response.
      steps:
        - Add vendor breach notices to the incident plan and give vendors a monitored contact.
        - Check each contract for a reporting clause, add those missing and record the check.
      request: Send the breach reporting clause from two vendor contracts, and any breach notice that you received with what you did about it.

    - id: "P6.6"
      title: Breach notification
      weight: 8
      topic: incidents
      owner: Privacy lead
      asks: When personal data is breached, the company tells the people affected, regulators and anyone else it must.
      points:
        - A breach notification procedure says who must be told, by when and by whom, under the laws and contracts that apply.
        - Each personal data breach is assessed for whether notice is required, and the decision is recorded.
        - Where notice is required, affected individuals, customers and regulators are told within the deadline what happened and what to do.
      documents: [Breach notification procedure, Notification templates]
      records: [Breach assessments and notification decisions, Copies of notices sent]
      risk: missing notification deadlines and leaving people unable to protect themselves
      remedy: Prepare who to notify, when and how, before a personal data breach happens.
      steps:
        - List the notification duties and deadlines in your laws and contracts.
        - Write the procedure and notice templates.
        - Rehearse a breach and keep the notes.
      request: Send your breach notification procedure and any notices sent in the period. If there were none, send your templates.

    - id: "P6.7"
      title: Accounting of personal information and disclosures
      weight: 4
      topic: privacy
      owner: Privacy lead
      asks: A person who asks is told what personal data the company holds about them and who it has been shared with.
      points:
        - The company can trace which kinds of personal data it holds about a person and which third parties received them.
        - On request, a verified person is given a summary of that data and its disclosures.
        - Requests for such an accounting are logged and answered within a set time.
      documents: [Data subject request procedure, Personal data inventory with recipients]
      records: [Log of requests for an accounting, A redacted response listing data and recipients]
      risk: being unable to tell people where their data has gone
      remedy: Be ready to tell any person what you hold about them and who has received it.
      steps:
        - Add requests about disclosures to the request procedure, with a response template.
        - Answer a real or trial request from the inventory and disclosure log, and keep the response.
      request: Send an example or template of your reply to someone who asks what data you hold and who you have shared it with.

    - id: "P7.1"
      title: Quality of personal information
      weight: 4
      topic: privacy
      owner: Privacy lead
      asks: Personal data is kept correct, current and sufficient for the purpose that it serves.
      points:
        - Personal data is validated when it is collected, for example by format checks or email confirmation.
        - Data that stays in use is kept up to date, for example by asking people to confirm their details.
        - Records are checked from time to time, and wrong, duplicate or irrelevant data is fixed or removed.
      documents: [Data quality rules in the internal privacy policy]
      records: [Validation settings for personal data, Results of data quality checks]
      risk: people being harmed by decisions based on wrong or outdated data
      remedy: Validate personal data on entry and check its accuracy while it is in use.
      steps:
        - Identify the personal data whose accuracy matters most.
        - Add validation and prompts to confirm details.
        - Run a data quality check and record the corrections.
      request: Send a description of how you keep personal data accurate, with an example of a validation rule or a recent clean-up.

    - id: "P8.1"
      title: Privacy complaints and compliance monitoring
      weight: 6
      topic: privacy
      owner: Privacy lead
      asks: Privacy questions and complaints are answered and resolved, and the company checks that it keeps its privacy promises.
      points:
        - People are told how to raise a privacy question, complaint or dispute.
        - Each complaint is logged and investigated, and the person is told the outcome.
        - Compliance with the privacy notice, policies and law is reviewed at set intervals and reported to management.
        - Privacy failures found through complaints or reviews are corrected promptly.
      documents: [Privacy complaint procedure, Privacy compliance review plan]
      records: [Log of privacy inquiries and complaints, Latest privacy review with corrective actions]
      risk: privacy complaints and failings going unaddressed until a regulator steps in
      remedy: Track privacy complaints to resolution and review your privacy compliance on a schedule.
      steps:
        - Publish a privacy contact and start a log of inquiries and complaints.
        - Review actual practice against the notice and policies.
        - Report the findings to management and record the fixes.
      request: Send your log of privacy questions and complaints with their outcomes, and your latest privacy compliance review.
