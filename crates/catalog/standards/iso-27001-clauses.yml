# ISO/IEC 27001:2022, clauses 4 to 10.
# These entries are model-written, and take no sentence from a standard or from the SCF. Only the
# ids and the usual short names carry over.

- group: Context of the organization
  requirements:
    - id: "4.1"
      title: Understanding the organization and its context
      weight: 5
      topic: scope
      owner: Top management
      asks: The organization has worked out which circumstances, inside and outside it, help or hinder its information security management system (ISMS), and has decided whether climate change is one of them.
      points:
        - Outside issues that bear on the ISMS are identified, such as the market, regulation, technology trends and the threats to the sector.
        - Internal issues that bear on the ISMS are identified, such as strategy, size, culture, skills and ways of working.
        - The organization has considered climate change and decided whether or not it matters to the ISMS.
      documents: [Context analysis or list of internal and external issues, ISMS manual]
      records: [Notes of the meeting that agreed the issues, Conclusion reached on climate change]
      risk: building a security programme that does not fit the business
      remedy: Agree which internal and external issues affect the ISMS, and decide whether climate change is among them.
      steps:
        - Hold a short session with the leadership on what helps or hinders security, inside and outside the company.
        - Discuss whether climate change matters, for example through floods, heat or power cuts at your sites or suppliers.
        - Write down the issues and the conclusion on climate change, and date the list.
      request: Send your list or analysis of the internal and external issues that affect information security, including what you concluded about climate change.

    - id: "4.2"
      title: Understanding the needs and expectations of interested parties
      weight: 5
      topic: scope
      owner: Security lead
      asks: The organization knows who has a stake in its information security, what each of them requires, and which of those requirements the ISMS will take on.
      points:
        - The interested parties or stakeholders of the ISMS are identified, such as customers, regulators, staff, investors and suppliers.
        - What each party requires of the organization is identified, which may include legal duties, contract terms and expectations about climate change.
        - The organization has decided which of the interested parties' requirements its ISMS takes on.
      documents: [Register of interested parties, ISMS manual]
      records: [Dated list of the parties and their requirements, Notes of the meeting that agreed which requirements to take on]
      risk: overlooking what customers, regulators and others expect of security
      remedy: List the interested parties and what they require, and mark the requirements that the ISMS takes on.
      steps:
        - List the people and bodies that depend on your security or can make demands of it.
        - Note what each requires, drawing on contracts, customer questionnaires and regulation, and include any demands about climate.
        - Mark which requirements the ISMS covers and keep the agreed register.
      request: Send your list of interested parties, showing what each requires of you and which of those requirements your ISMS covers.

    - id: "4.3"
      title: Determining the scope of the ISMS
      weight: 9
      topic: scope
      owner: Top management
      asks: A written scope says what the ISMS covers and where it stops, drawn with regard to the organization's context, its interested parties and the work that others do for it.
      points:
        - A written scope statement makes clear what is inside and outside the ISMS, for example by service, team, location and system.
        - The scope reflects the internal and external issues and what interested parties require.
        - The scope takes account of where the organization's work connects to or relies on others, such as cloud hosting, outsourced IT or a parent company.
      documents: [ISMS scope statement, Diagram of the scope and its outside connections]
      records: [Current dated version of the scope, Notes of the decision on what is in and out of scope]
      risk: important services or information falling outside the ISMS unnoticed
      remedy: Write a scope statement that shows what the ISMS covers, what it leaves out and where it relies on others.
      steps:
        - List the services, teams, locations and systems to cover, and check them against what customers and regulators expect.
        - Describe where these connect to suppliers and to any part of the business left outside.
        - Have top management agree the statement and keep the dated version.
      request: Send your ISMS scope statement, with any diagram that shows its boundaries and the outside services on which you rely.

    - id: "4.4"
      title: Information security management system
      weight: 6
      topic: scope
      owner: Security lead
      asks: The organization has set up an ISMS, runs it and keeps it up, and knows which processes make it up and how they feed one another.
      points:
        - The processes that make up the ISMS are identified, such as risk management, internal audit and management review.
        - It is clear how the ISMS processes connect, with the results of one used by the next.
        - The ISMS runs as an ongoing cycle that is kept up and improved, and does not exist only on paper.
      documents: [ISMS manual or overview, Map of the ISMS processes]
      records: [ISMS calendar showing completed activities, Notes of regular security meetings]
      risk: security being a pile of documents that nobody runs
      remedy: Describe the processes of the ISMS and how they connect, and run them to a calendar.
      steps:
        - Write a one-page overview of the ISMS processes and what each passes to the others.
        - Put the recurring activities in a calendar with a name against each.
        - Work through the calendar and record each activity as it is completed.
      request: Send your ISMS manual or any overview of how the ISMS works, and the calendar or tracker of its recurring activities.

- group: Leadership
  requirements:
    - id: "5.1"
      title: Leadership and commitment
      weight: 8
      topic: roles
      owner: Top management
      asks: The people who run the organization visibly lead on information security by setting its direction, funding it, making it part of everyday business and following its results.
      points:
        - Top management sees to it that a security policy and objectives exist and fit the business strategy.
        - Top management has security built into normal business processes and backs it with money and people.
        - Senior leaders tell staff why information security and following the ISMS matter.
        - Top management follows whether the ISMS delivers what was intended and presses for improvement.
        - Senior leaders guide and back the staff who do security work, and help other managers to lead on it in their own areas.
      documents: [Statement of management commitment, Information security policy]
      records: [Leadership meeting notes with security decisions, Messages from leaders to staff about security, Approved security spending]
      risk: security stalling because the leadership does not back it
      remedy: Have top management set the direction for security, fund it, speak about it and follow its results.
      steps:
        - Agree with top management which security decisions they take and how these serve the business plan.
        - Add security to the agenda of the regular leadership meeting.
        - Have the chief executive tell all staff why it matters, and keep the message and the meeting notes.
      request: Send two or three recent examples of your leadership acting on security, such as meeting notes, a spending decision or a message to all staff.

    - id: "5.2"
      title: Information security policy
      weight: 8
      topic: policy
      owner: Top management
      asks: Top management has issued a written information security policy that suits the business, gives direction for objectives, commits to meeting requirements and to improving the ISMS, and is known to staff.
      points:
        - Top management has issued a written information security policy that fits what the organization does.
        - The policy states the security objectives or says how they are set.
        - The policy commits the organization to meeting the security requirements that apply to it.
        - The policy commits the organization to keep improving its ISMS.
        - The policy is shared with staff, and outside parties can obtain it where that makes sense.
      documents: [Information security policy]
      records: [Sign-off of the policy by top management, Announcement or intranet page sharing the policy]
      risk: people working with no agreed direction on security
      remedy: Have top management issue a short security policy that covers objectives, meeting requirements and continual improvement, and share it.
      steps:
        - Draft a policy for your business that covers objectives and commits to meeting requirements and improving the ISMS.
        - Have top management approve it and decide which outside parties may see it.
        - Share it with all staff and keep the approval and the announcement.
      request: Send your top-level information security policy, showing who approved it and when, and the message or page through which staff received it.

    - id: "5.3"
      title: Organizational roles, responsibilities and authorities
      weight: 7
      topic: roles
      owner: Top management
      asks: Top management has given out and made known the security roles and their powers, including who keeps the ISMS in line with the standard and who reports on how it performs.
      points:
        - Top management has assigned the security roles, each with its duties and the authority to make decisions.
        - People across the organization are told who holds the security roles.
        - Someone is responsible for keeping the ISMS in line with ISO 27001, and has the authority to do so.
        - Someone is responsible for telling top management how the ISMS is performing.
      documents: [ISMS roles and responsibilities, Organization chart]
      records: [Appointment of the person who leads the ISMS, Announcement of the roles to staff]
      risk: nobody having the duty or the authority to run the ISMS
      remedy: Have top management appoint who runs the ISMS and who reports on it, and tell everyone.
      steps:
        - Decide who keeps the ISMS in line with the standard and who reports on it, which can be one person.
        - Write down what each security role must do and may decide.
        - Announce the appointments and keep the announcement.
      request: Send your organization chart and the document or message that appoints the person who runs the ISMS and reports on it to top management.

- group: Planning
  requirements:
    - id: "6.1.1"
      title: "Actions to address risks and opportunities: general"
      weight: 5
      topic: risk
      owner: Security lead
      asks: The organization works out what could make the ISMS itself fail or work better, starting from its context and interested parties, and plans what to do about it.
      points:
        - Risks and opportunities for the ISMS as a whole, such as reliance on one person or a chance to automate, are drawn from the context and from what interested parties require.
        - Actions are planned for these risks and opportunities, including how they become part of the regular work of the ISMS.
        - The plan says how the organization will judge whether each action worked.
      documents: [Risk management procedure, ISMS manual]
      records: [List of ISMS risks and opportunities with planned actions]
      risk: the ISMS failing for foreseeable reasons, or missing chances to improve
      remedy: Identify the risks and opportunities for the ISMS itself, and plan an action and a test of success for each.
      steps:
        - Go through your issues and interested parties and note what could derail or strengthen the ISMS.
        - Choose an action for each, and say where it fits in existing work and how you will know that it worked.
        - Record them in the risk register or a list of their own.
      request: Send your list of risks and opportunities for the ISMS itself, with the actions planned. It may be part of your risk register or context analysis.

    - id: "6.1.2"
      title: Information security risk assessment
      weight: 10
      topic: risk
      owner: Security lead
      asks: The organization has and uses a written method for finding, rating and ranking information security risks, with set criteria, an owner for each risk and results that can be compared.
      points:
        - Risk criteria say what level of risk is acceptable, and when and on what basis risks are assessed.
        - The risk assessment method is written down, and gives sound results that can be compared from one assessment to the next.
        - Risks of information in scope being disclosed, altered or made unavailable are identified, and each has a risk owner.
        - Each risk is rated for likelihood and impact to give a risk level.
        - Risk levels are checked against the criteria, and risks are ranked to decide which to treat first.
      documents: [Risk assessment methodology, Risk scales and acceptance criteria]
      records: [Risk register with owners and ratings]
      risk: spending effort on the wrong threats while serious risks go unseen
      remedy: Write a repeatable risk assessment method with acceptance criteria, and use it to identify, rate and rank your risks.
      steps:
        - Define scales for likelihood and impact, the level of risk that you accept, and when an assessment is due.
        - Identify the risks to confidentiality, integrity and availability across the scope, and name an owner for each.
        - Rate and rank the risks and record them in a risk register.
      request: Send your risk assessment method, including its scales and acceptance criteria, and the risk register showing each risk's owner and rating.

    - id: "6.1.3"
      title: Information security risk treatment
      weight: 10
      topic: soa
      owner: Security lead
      asks: Following a written process, the organization decides how to treat its risks, picks the controls that it needs, checks them against Annex A, and produces a Statement of Applicability and a risk treatment plan that risk owners approve.
      points:
        - A written process is used to choose how to treat each risk, such as to reduce, avoid, transfer or accept it, and which controls that takes.
        - The chosen controls are checked against Annex A so that nothing needed is missed.
        - A Statement of Applicability lists the controls needed, why each is included and whether it is in place, and gives a reason for every Annex A control left out.
        - A risk treatment plan sets out what will be done about the risks.
        - Risk owners approve the treatment plan and accept the residual risk.
      documents: [Statement of Applicability, Risk treatment procedure, Risk treatment plan]
      records: [Approval of the treatment plan by risk owners, Acceptance of residual risks]
      risk: choosing controls that do not answer the real risks
      remedy: Choose a treatment and controls for each risk, set them out in a Statement of Applicability and a treatment plan, and have risk owners sign off.
      steps:
        - Write down how treatments are chosen, then pick the treatment and controls for each risk.
        - Check them against all 93 Annex A controls, and write the Statement of Applicability and the treatment plan.
        - Record each risk owner's approval of the plan and acceptance of the risk that remains.
      request: Send your Statement of Applicability, your risk treatment process and plan, and the record of risk owners approving the plan and accepting the residual risks.

    - id: "6.2"
      title: Information security objectives and planning to achieve them
      weight: 7
      topic: objectives
      owner: Top management
      asks: The organization sets written security objectives, measurable where that can be done, plans how to reach each one and tracks progress.
      points:
        - Written security objectives are set for the teams and levels concerned, and follow from the policy, the requirements that apply and the risk results.
        - Each objective has a measurable target wherever that can be done.
        - Each objective has a plan with actions, resources, an owner, a due date and a way to judge the result.
        - The objectives are made known to the people concerned.
        - Progress towards the objectives is tracked, and they are revised when needed.
      documents: [Information security objectives, Plan for reaching the objectives]
      records: [Progress report on the objectives, Message sharing the objectives with staff]
      risk: security work drifting with no targets to aim for
      remedy: Set a few measurable security objectives, give each a plan and an owner, and track progress.
      steps:
        - Choose three to five objectives from the policy and the highest risks, each with a target.
        - Write down the actions, resources, owner, due date and measure for each, and share them.
        - Check progress, for example each quarter, and keep the report.
      request: Send your current security objectives with their targets, owners and plans, and the latest update on progress.

    - id: "6.3"
      title: Planning of changes
      weight: 4
      topic: planning
      owner: Security lead
      asks: When the ISMS itself has to change, for example in its scope, roles or methods, the change is planned and not improvised.
      points:
        - A change to the ISMS, such as a wider scope, a new risk method or a reorganization of roles, is planned before it is made.
        - Changes to the ISMS are then made by that plan, which may be as brief as a note of the purpose, owner, timing and likely effects.
      documents: [ISMS manual or procedure covering changes to the ISMS]
      records: [Plan or meeting notes for a recent change to the ISMS, ISMS change log]
      risk: parts of the ISMS breaking when its scope, people or methods change
      remedy: Plan each significant change to the ISMS before making it, and keep a note of the plan.
      steps:
        - Agree what counts as a change to the ISMS and who decides on it.
        - For the next change, note its purpose, effects, owner and timing, and record how it went.
      request: Send the plan or meeting notes for a recent change to the ISMS itself, such as a new scope, role or tool. If there has been none, tell us how you would plan one.

- group: Support
  requirements:
    - id: "7.1"
      title: Resources
      weight: 5
      topic: planning
      owner: Top management
      asks: The organization works out what people, time, money and tools the ISMS needs, and supplies them.
      points:
        - The staff time, budget, tools and outside help needed to set up, run and improve the ISMS are worked out.
        - The resources that the ISMS needs are actually supplied, so that planned security work can be done.
      documents: [Security budget or resource plan]
      records: [Approved budget or staffing decision, Contracts or invoices for security tools and services]
      risk: security work going undone for lack of time or money
      remedy: Estimate the time, money and tools that the ISMS needs, and have top management commit them.
      steps:
        - Estimate the hours, tools and outside help that the planned security work will take.
        - Have top management approve the budget and staff time, and record the decision.
      request: Send whatever shows the people, time and money set aside for security, such as a budget line, a staffing plan or a contract with an adviser.

    - id: "7.2"
      title: Competence
      weight: 6
      topic: hiring
      owner: Head of people
      asks: People whose work affects security have the skills that it takes, gaps are closed, and the organization keeps proof of their competence.
      points:
        - The skills and knowledge needed are defined for the roles that affect security, including those filled by contractors.
        - The people in those roles are shown to be competent by their qualifications, training or work history.
        - Skill gaps are closed, for example by a course, coaching or hiring, and the organization checks that this worked.
        - Proof of competence is kept, such as CVs, certificates and training records.
      documents: [Job descriptions with required skills, Skills matrix]
      records: [CVs and certificates of people in security roles, Training plan and its evaluation]
      risk: security tasks being done by people who lack the skills
      remedy: Define the skills that each role affecting security needs, close the gaps and keep proof.
      steps:
        - List the roles that affect security and the skills that each needs.
        - Compare each person with the list, and arrange training or outside help for the gaps.
        - Check that the gaps have closed, and file the CVs and certificates.
      request: Send the skills that you require for roles that affect security, and CVs, certificates or training records for the people who hold them, including whoever leads the ISMS.

    - id: "7.3"
      title: Awareness
      weight: 6
      topic: training
      owner: Security lead
      asks: Everyone who works for the organization, contractors included, knows of the security policy, their own part in security and what follows when the rules are not kept.
      points:
        - Staff and contractors know of the information security policy and what it says.
        - Staff and contractors understand how their own work helps the ISMS to succeed, and what is gained from better security.
        - Staff and contractors know the consequences of not following the rules of the ISMS.
      documents: [Security induction material, Staff handbook]
      records: [Induction or briefing attendance, Results of a quiz or staff survey]
      risk: people undermining security because they do not know their part
      remedy: Brief everyone on the security policy, their part in it and the consequences of ignoring it.
      steps:
        - Prepare a short briefing on the policy, each person's part and what happens when rules are broken.
        - Give it to all staff and contractors, and add it to onboarding.
        - Check understanding with a few questions and keep the results.
      request: Send the material that tells staff and contractors about the security policy and their part in it, and a record of who has received it.

    - id: "7.4"
      title: Communication
      weight: 3
      topic: communication
      owner: Security lead
      asks: The organization has decided what it needs to say about security and the ISMS, inside and outside the company, and to whom, when and by what channel.
      points:
        - The security topics to be communicated internally are decided, each with its audience, timing and channel.
        - What customers, regulators, suppliers and other outsiders are told about security is decided, along with when and how.
      documents: [Communication plan or matrix]
      records: [Recent security update to staff, Recent security notice to a customer or other outside party]
      risk: security messages reaching the wrong people, late or not at all
      remedy: Draw up a simple table of security communications with the topic, audience, timing and channel of each.
      steps:
        - List who needs to hear about security, inside and outside the company, and about what.
        - Set the timing and channel for each message.
        - Start using the table and keep examples of what was sent.
      request: Send your plan or table of security communications, with one recent internal message and one external message.

    - id: "7.5.1"
      title: "Documented information: general"
      weight: 5
      topic: documents
      owner: Security lead
      asks: The ISMS has the documents and records that the standard calls for, plus any others that the organization finds it needs, in an amount that suits its size.
      points:
        - The mandatory ISMS documents and records exist, such as the scope, policy, objectives, risk processes, Statement of Applicability and the results of audits and reviews.
        - The organization has decided which further documents and records it needs for the ISMS to work, and has them.
      documents: [List or index of ISMS documents and records]
      records: [Current contents of the ISMS folder or wiki]
      risk: the ISMS depending on memory, with nothing to show for it
      remedy: List the documents and records that the ISMS needs, and produce those that are missing.
      steps:
        - List what the standard requires in writing, and add what your own work needs.
        - Write or collect the missing items.
        - Keep a dated index that links to each one.
      request: Send the list of your ISMS documents and records, or an export of the index of the folder or wiki that holds them.

    - id: "7.5.2"
      title: Creating and updating documented information
      weight: 3
      topic: documents
      owner: Security lead
      asks: New and revised ISMS documents are clearly identified, come in a form that their readers can use, and are checked and approved.
      points:
        - Each document can be told apart from others, for example by its name, owner and date of issue.
        - Documents are in a language and form that their readers can use, such as a wiki page or a PDF.
        - A new or revised document is reviewed and approved as fit for use.
      documents: [Document control procedure, Document template]
      records: [Approval history of a recently changed document]
      risk: people relying on drafts or documents that nobody has checked
      remedy: Give each ISMS document a clear name, owner and date, and have it reviewed and approved before use.
      steps:
        - Adopt a simple template and say who approves each kind of document.
        - Bring the existing documents into line and record the approval of each.
      request: Send your rules for writing and approving documents, and two recently changed documents that show who approved them and when.

    - id: "7.5.3"
      title: Control of documented information
      weight: 4
      topic: documents
      owner: Security lead
      asks: ISMS documents and records are easy to find for those who need them, safe from leaks and unwanted edits, kept under version control, and retained and disposed of by set rules.
      points:
        - People can find and open the current version of an ISMS document when they need it.
        - ISMS documents and records are stored so that they stay readable, and only the right people can view or edit them.
        - Changes are tracked through version numbers or a revision history.
        - It is decided how long ISMS documents and records are kept and how they are disposed of.
        - Outside documents on which the ISMS relies, such as standards and customer requirements, are identified and controlled too.
      documents: [Document control procedure]
      records: [Version history of a policy, Permissions on the ISMS folder or wiki, List of external documents]
      risk: ISMS documents being outdated, lost or altered without anyone noticing
      remedy: Keep ISMS documents and records in one place with set permissions, version history and retention rules.
      steps:
        - Move the documents to one location, limit who can edit them and turn on version history.
        - Set how long each kind is kept, and archive superseded versions.
        - Record the current versions, including outside documents, in a register.
      request: Send your rules for storing, versioning and retaining ISMS documents, and screenshots of the permissions and version history where they are kept.

- group: Operation
  requirements:
    - id: "8.1"
      title: Operational planning and control
      weight: 7
      topic: planning
      owner: Security lead
      asks: The organization turns its security plans into working processes with set criteria, can show that they ran as intended, and keeps control of changes and of outsourced work.
      points:
        - The security processes that carry out the ISMS plans have criteria for doing them properly, such as deadlines or approvals, and are run to those criteria.
        - Enough records are kept to show that the processes ran as intended.
        - Planned changes are kept under control, and the effects of unplanned ones are examined and any harm is limited.
        - Outsourced work and bought-in products and services that matter to the ISMS are kept under the organization's control.
      documents: [Schedule of recurring security tasks, Procedures with their criteria]
      records: [Completed task tickets or checklists, Review of an unplanned change, Checks on outsourced work]
      risk: security plans never turning into day-to-day practice
      remedy: Run each security process to set criteria, including outsourced ones, and keep proof that it was done.
      steps:
        - List the recurring security tasks, including outsourced ones, with an owner and a standard to meet for each.
        - Agree how planned changes are controlled and unplanned ones are examined.
        - Track the tasks in tickets or a checklist and keep the completed entries.
      request: Send your schedule of recurring security tasks and a few completed examples, including one that shows how you check outsourced work and one that shows how a change was handled.

    - id: "8.2"
      title: Performing information security risk assessments
      weight: 8
      topic: risk
      owner: Security lead
      asks: Risk assessments are actually carried out, at planned intervals and whenever a major change is planned or happens, and their results are kept.
      points:
        - The risk assessment is repeated at planned intervals, using the agreed criteria.
        - Risks are reassessed when a major change is planned or has happened, such as a new product, a migration or an acquisition.
        - The results of each risk assessment are recorded and kept.
      documents: [Risk assessment methodology with its schedule and triggers]
      records: [Dated results of the latest and previous risk assessments, Risk assessment of a recent major change]
      risk: decisions resting on an out-of-date picture of risk
      remedy: Repeat the risk assessment on a schedule and for major changes, and keep each set of results.
      steps:
        - Set the interval, for example yearly, and list the changes that trigger an extra assessment.
        - Reassess the risks with their owners.
        - Save a dated copy of the results.
      request: Send the dated results of your latest risk assessment and the one before, if there is one, and any assessment prompted by a major change.

    - id: "8.3"
      title: Carrying out information security risk treatment
      weight: 8
      topic: soa
      owner: Security lead
      asks: The actions in the risk treatment plan are carried out, and what came of them is recorded.
      points:
        - The actions in the risk treatment plan are completed or are progressing as planned.
        - The outcome of each risk treatment is recorded and kept, such as the control put in place and the risk that remains.
      documents: [Risk treatment plan]
      records: [Treatment plan with the current status of each action, Tickets or other proof of completed treatments]
      risk: known risks staying open because agreed actions are never done
      remedy: Work through the risk treatment plan and record the outcome of each action.
      steps:
        - Confirm an owner and a due date for every open action.
        - Check progress regularly and raise overdue actions with the risk owner.
        - Close each action with proof and update the risk register.
      request: Send your risk treatment plan with the current status of each action, and proof that two of the actions were completed.

- group: Performance evaluation
  requirements:
    - id: "9.1"
      title: Monitoring, measurement, analysis and evaluation
      weight: 7
      topic: objectives
      owner: Security lead
      asks: The organization decides which security metrics to track and how, collects them, and uses them to judge how well its security and its ISMS work.
      points:
        - The organization has chosen the metrics or KPIs by which it tracks its security processes and controls.
        - Each metric has a defined method of collection and analysis that gives trustworthy results.
        - It is settled who collects each metric and when, and who analyses the results and when.
        - The results are recorded and kept.
        - The results are used to judge how well security is performing and whether the ISMS is effective.
      documents: [Measurement plan or list of security metrics]
      records: [Recent metrics reports or dashboard, Notes of the conclusions drawn]
      risk: not knowing whether security measures are working
      remedy: Choose a handful of security metrics, collect them on a schedule and draw conclusions from them.
      steps:
        - Pick a few useful metrics, such as time to patch, training completion and late offboardings.
        - Write down the source, method and timing for each, and who collects and analyses it.
        - Produce a first report with your conclusions and keep it.
      request: Send your list of security metrics, showing how, when and by whom each is measured, and the latest results with the conclusions that you drew.

    - id: "9.2.1"
      title: "Internal audit: general"
      weight: 9
      topic: audit
      owner: Security lead
      asks: Internal audits take place at planned intervals and show whether the ISMS meets ISO 27001 and the organization's own rules, and whether it works in practice.
      points:
        - Internal audits of the ISMS are carried out at planned intervals.
        - The audits check the ISMS against both ISO 27001 and the organization's own policies and procedures.
        - The audits test whether the ISMS really operates and is kept up, and do not stop at the documents.
      documents: [Internal audit procedure]
      records: [Latest internal audit report, Audit checklist or working notes]
      risk: faults in the ISMS going unnoticed until an outsider finds them
      remedy: Audit the ISMS at planned intervals against the standard and your own rules, testing real practice.
      steps:
        - Set a date for an internal audit, ahead of any certification audit.
        - Audit clauses 4 to 10 and the controls that apply, using interviews and samples of records.
        - Write up the findings and conclusions in a dated report.
      request: Send your most recent internal audit report on the ISMS, showing its date, what was tested and what was found.

    - id: "9.2.2"
      title: Internal audit programme
      weight: 7
      topic: audit
      owner: Security lead
      asks: Internal audits follow a programme that gives most attention to what matters, each with a set scope and criteria and an impartial auditor, and the results reach management and are kept.
      points:
        - An audit programme sets how often and how audits are done, who is responsible, and how they are planned and reported.
        - The programme takes account of how important each process is and of what earlier audits found.
        - Each audit has a stated scope and stated criteria to audit against.
        - Auditors are chosen and audits are run so that the findings are unbiased, for example by nobody auditing their own work.
        - Audit results go to the managers concerned, and records show both the results and that the programme was followed.
      documents: [Internal audit programme or schedule, Internal audit procedure]
      records: [Plan for a recent audit with its scope and criteria, Appointment of the auditor, Audit results as sent to management]
      risk: audits that are biased, patchy or never seen by management
      remedy: Set up an audit programme that covers the ISMS by priority, uses impartial auditors and reports to management.
      steps:
        - Schedule audits across the whole ISMS, putting important areas and past problems first.
        - Appoint a colleague or outside auditor who is not involved in the work, and agree each audit's scope and criteria.
        - Send the results to the managers concerned and file them with the audit plan.
      request: Send your internal audit programme and the plan for the last audit. Tell us who carried it out, how they are independent of the work audited and who received the results.

    - id: "9.3.1"
      title: "Management review: general"
      weight: 9
      topic: management-review
      owner: Top management
      asks: Top management reviews the ISMS at planned intervals to judge whether it still fits the business, is sufficient and works.
      points:
        - A management review of the ISMS is held at planned intervals.
        - Top management itself takes part in the review.
        - The review judges whether the ISMS still fits the organization, covers enough and achieves its aims.
      documents: [Management review procedure or schedule]
      records: [Minutes of the management review with date and attendees]
      risk: leaders losing sight of whether the ISMS still works
      remedy: Have top management review the ISMS on a schedule and reach a conclusion on how well it works.
      steps:
        - Set the interval, for example once or twice a year, and name who must attend.
        - Hold the review with top management present.
        - Record the date, the attendees and the overall conclusion in the minutes.
      request: Send the minutes of your most recent management review, showing the date and who attended, and tell us when the next is due.

    - id: "9.3.2"
      title: Management review inputs
      weight: 6
      topic: management-review
      owner: Security lead
      asks: The management review covers every required subject, from earlier actions and changed circumstances to performance, feedback, risks and possible improvements.
      points:
        - The management review follows up the actions agreed at earlier reviews.
        - The review looks at what has changed inside and outside the organization, and in what interested parties need from it.
        - The review looks at results and trends in security metrics, audit findings, nonconformities and their fixes, and progress on objectives.
        - The review looks at the latest risk assessment and at how far the risk treatment plan has got.
        - The review considers what customers and other interested parties have said, and ideas for improvement.
      documents: [Standing agenda for the management review]
      records: [Minutes of the management review, Slides or papers prepared for the review]
      risk: leaders judging the ISMS on an incomplete picture
      remedy: Use a standing agenda that covers every required input, and bring the facts for each to the review.
      steps:
        - Write an agenda that covers earlier actions, changes, performance trends, feedback, risks and improvements.
        - Gather the figures and a short summary for each item before the meeting.
        - Minute each item, even where there is nothing new.
      request: Send the agenda and minutes of your most recent management review, with the slides or papers that were presented.

    - id: "9.3.3"
      title: Management review results
      weight: 6
      topic: management-review
      owner: Top management
      asks: The management review ends in decisions on what to improve and what to change in the ISMS, and its outcome is recorded.
      points:
        - The management review decides which improvements to pursue.
        - The review decides whether anything in the ISMS has to change, such as its scope, policy, objectives or resources.
        - The outcome of each review is kept in minutes or a similar record.
      documents: [Management review procedure or template for the minutes]
      records: [Minutes of the management review with its decisions, Action list from the review]
      risk: reviews ending in talk, with nothing decided or recorded
      remedy: End each management review with clear decisions on improvements and changes, and minute them.
      steps:
        - Add a section for decisions and actions to the template for the minutes.
        - At the next review, minute each decision with an owner and a due date, and file the minutes.
      request: Send the minutes of your most recent management review, showing the decisions taken, and any action list that came out of it.

- group: Improvement
  requirements:
    - id: "10.1"
      title: Continual improvement
      weight: 5
      topic: corrective-action
      owner: Security lead
      asks: The organization keeps making its ISMS better over time, so that it fits the business more closely, covers what it should and gets better results.
      points:
        - Ways to improve the ISMS are picked up on an ongoing basis, for example from metrics, reviews and staff suggestions.
        - Improvements are actually made, and the organization can show how the ISMS has got better over time.
      documents: [ISMS manual or procedure covering improvement]
      records: [Improvement log or backlog, Examples of completed improvements]
      risk: the ISMS standing still while the business and its threats move on
      remedy: Collect ideas for improving the ISMS, act on the best and record what changed.
      steps:
        - Start a list of improvements and invite staff to add to it.
        - Pick a few at regular intervals and give each an owner.
        - Record each completed improvement and the difference that it made.
      request: Send your list of improvements to the ISMS, or two or three examples of improvements made recently.

    - id: "10.2"
      title: Nonconformity and corrective action
      weight: 8
      topic: corrective-action
      owner: Security lead
      asks: When a requirement is not met, the organization puts it right, finds out why, acts where needed to stop it happening again, checks that this worked and keeps a record.
      points:
        - When a nonconformity is found, it is contained and put right, and its effects are handled.
        - The root cause is looked for, and the organization checks whether the same problem exists or could arise elsewhere.
        - Where needed, corrective action in proportion to the problem removes the cause, changing the ISMS if that is what it takes.
        - Each corrective action is checked afterwards to see whether it worked.
        - Records show what each nonconformity was, what was done about it and with what result.
      documents: [Nonconformity and corrective action procedure]
      records: [Corrective action log, Closed corrective action with its root cause and effectiveness check]
      risk: the same failures recurring because their causes are never fixed
      remedy: Log each nonconformity, correct it, treat its root cause and check later that the fix held.
      steps:
        - Set up a log with fields for the problem, immediate fix, root cause, action, owner and due date.
        - Enter the open audit findings and other known failures, and work through them.
        - Check that each action worked before closing it, and record the result.
      request: Send your log of nonconformities and corrective actions, and one closed example that shows the root cause and the check that the fix worked.
