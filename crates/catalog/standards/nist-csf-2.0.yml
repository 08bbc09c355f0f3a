# NIST Cybersecurity Framework 2.0.
# These entries are model-written, and take no sentence from a standard or from the SCF. Only the
# ids and the usual short names carry over.

- group: "Govern: Organizational context"
  requirements:
    - id: "GV.OC-01"
      title: Organizational mission
      weight: 3
      topic: scope
      owner: Top management
      asks: The organization is clear about what it exists to do, and uses that to decide which security risks matter most.
      points:
        - The organization's mission or purpose is written down and shared with the people who make decisions about risk.
        - Security priorities and risk assessments refer to the mission and to what could stop the business from achieving it.
      documents: [Mission statement, Security strategy]
      records: [Risk assessment that refers to business goals, Notes of a leadership discussion of security priorities]
      risk: spending security effort on things that matter little to the business
      remedy: Write down what the business exists to do and set security priorities from it.
      steps:
        - Agree a short statement of the mission and share it with staff.
        - List the security failures that would most harm the mission, and record them as input to the risk assessment.
      request: Send your mission statement or business plan summary, and anything that shows how it shaped your security priorities.
    - id: "GV.OC-02"
      title: Stakeholder needs and expectations
      weight: 4
      topic: scope
      owner: Security lead
      asks: The organization knows who has an interest in its security, inside and outside, and takes account of what they expect.
      points:
        - Interested parties are identified, such as staff, owners, customers, partners and regulators.
        - What each party needs or expects of the organization's security is known.
        - Stakeholders' expectations are weighed when security priorities are set and risks are decided.
      documents: [List of stakeholders and their expectations, Security strategy]
      records: [Summary of customers' security questions, Notes of a review of stakeholder expectations]
      risk: overlooking what customers, owners or regulators expect of security
      remedy: List the parties with an interest in your security and use their expectations in planning.
      steps:
        - List the interested parties inside and outside the company.
        - Note what each expects, drawing on questionnaires, contracts and conversations.
        - Record which expectations you will meet and how.
      request: Send your list of stakeholders or interested parties, with what each expects of your security.
    - id: "GV.OC-03"
      title: Legal, regulatory and contractual obligations
      weight: 7
      topic: legal
      owner: Legal or compliance lead
      asks: The organization knows which laws, regulations and contract terms bear on its security, including those on privacy and people's rights, and keeps track of meeting them.
      points:
        - The laws and regulations that apply to the organization's security are identified.
        - Security commitments made in contracts with customers and partners are tracked.
        - Duties on privacy, personal data and civil liberties are identified.
        - Each obligation has an owner and a way of being met, and is revisited when the law or the business changes.
      documents: [Register of legal and contractual obligations, Compliance policy]
      records: [Latest review of the obligations register, Customer contract with security terms]
      risk: breaking a law or contract term that nobody was tracking
      remedy: Keep a register of security and privacy obligations, each with an owner and the way it is met.
      steps:
        - List the laws, regulations and contract terms that apply where you operate and sell.
        - Give each an owner and link it to the policy or control that meets it.
        - Review the register and record the gaps and the date.
      request: Send your list of the laws, regulations and contract terms on security and privacy that apply to you, showing who owns each and when it was last reviewed.
    - id: "GV.OC-04"
      title: Critical services that others depend on
      weight: 5
      topic: continuity
      owner: Operations lead
      asks: The organization knows which of its services and results customers and other outsiders rely on most, and tells the people who need to know.
      points:
        - The products, services and activities that are critical to customers and other outside parties are identified.
        - The effect on those parties of losing each critical service is understood, including how long an outage can be tolerated.
        - Critical services and what is expected of them, such as recovery time objectives, are made known to the staff who run them.
      documents: [Business impact analysis, List of critical services]
      records: [Agreed recovery objectives or service levels, Briefing to service owners]
      risk: not knowing which outages would hurt customers most
      remedy: Identify the services that outsiders rely on and share how important each is.
      steps:
        - List what you deliver to customers and partners, and mark what is critical.
        - Estimate the harm of an outage of each and set a recovery target.
        - Share the results with service owners and keep the approved analysis.
      request: Send your business impact analysis or list of critical services, with any recovery targets, and show who it was shared with.
    - id: "GV.OC-05"
      title: Dependencies of the organization
      weight: 5
      topic: continuity
      owner: Operations lead
      asks: The organization knows which outside services and resources it needs in order to operate, and tells the people who need to know.
      points:
        - External dependencies, such as cloud hosting, power, internet and payment services, are identified and linked to the business activities that need them.
        - Dependencies whose loss would stop critical work are singled out.
        - Those who plan for risk and continuity are told of the external dependencies.
      documents: [Dependency map, Business impact analysis]
      records: [Latest review of key dependencies, Briefing on dependencies to those who plan for continuity]
      risk: being stopped by the failure of something nobody knew was essential
      remedy: Map each critical activity to the outside services it needs and share the map.
      steps:
        - List the outside services and resources that each critical activity needs.
        - Mark those that have no ready alternative.
        - Share the list with management and keep a dated copy.
      request: Send the list or map of outside services that your business cannot run without, showing which activities need each.

- group: "Govern: Risk management strategy"
  requirements:
    - id: "GV.RM-01"
      title: Risk management objectives
      weight: 5
      topic: objectives
      owner: Top management
      asks: The organization sets goals for managing security risk, and the people with a stake in them agree to those goals.
      points:
        - Objectives for managing security risk are written clearly enough to tell whether they are met.
        - Leadership and the other people affected have agreed to the objectives.
      documents: [Security objectives, Risk management strategy]
      records: [Minutes or sign-off agreeing the objectives]
      risk: security work having no agreed direction
      remedy: Set a few clear objectives for security risk and have leadership agree to them.
      steps:
        - Draft three to five objectives, each with a measure and an owner.
        - Discuss them with leadership and those affected, and record their agreement.
      request: Send your current security or risk management objectives and the record of who agreed to them.
    - id: "GV.RM-02"
      title: Risk appetite and tolerance
      weight: 6
      topic: risk
      owner: Top management
      asks: The organization states how much security risk it is willing to take and where the limits lie, shares this and keeps it current.
      points:
        - A risk appetite statement says which kinds and amounts of risk leadership is willing to take.
        - Risk tolerance is set as specific limits, such as the highest acceptable risk score or length of outage.
        - People who make decisions about risk are told the appetite and the limits.
        - The statements are revisited as the business and its risks change.
      documents: [Risk appetite statement, Risk management policy]
      records: [Leadership approval of the risk appetite, Latest review of risk tolerances]
      risk: staff accepting risks that leadership would never have accepted
      remedy: Agree a risk appetite with concrete limits, share it and review it on a schedule.
      steps:
        - Ask leadership which losses the business could and could not bear.
        - Turn the answers into a short statement with measurable limits.
        - Share it with risk owners and record its approval and next review date.
      request: Send your risk appetite and tolerance statements, with when they were last reviewed and how they were shared.
    - id: "GV.RM-03"
      title: Cybersecurity in enterprise risk management
      weight: 4
      topic: risk
      owner: Top management
      asks: Security risks are handled as part of the way the business manages all its risks.
      points:
        - Significant security risks appear in the company-wide risk register or report, beside financial, legal and operational risks.
        - Whoever leads security takes part in reviews of business risk, and the results of security risk work feed into them.
      documents: [Enterprise risk management policy, Risk management procedure]
      records: [Company risk register showing security risks, Minutes of a business risk review]
      risk: business decisions being made without sight of security risks
      remedy: Bring the main security risks into the same register and discussion as other business risks.
      steps:
        - Agree which security risks are large enough for the company-wide register.
        - Review them with the other business risks and keep the minutes.
      request: Send your company-wide risk register or report, and notes of a meeting where security risks were discussed with other business risks.
    - id: "GV.RM-04"
      title: Risk response strategy
      weight: 4
      topic: risk
      owner: Top management
      asks: Leadership gives direction on which ways of responding to risk are acceptable in which cases, and makes it known.
      points:
        - The options for treating risk are defined, such as reducing, avoiding, transferring or accepting it.
        - Guidance says when each option may be used, for instance when to insure, outsource or accept a risk.
        - Risk owners are told which responses to risk leadership allows.
      documents: [Risk management strategy, Risk treatment guidelines]
      records: [Leadership approval of the guidance, Message or briefing to risk owners]
      risk: similar risks being treated in conflicting ways
      remedy: Write down when a risk should be reduced, avoided, transferred or accepted, and tell risk owners.
      steps:
        - Agree with leadership the conditions for using each option.
        - Add them to the risk management policy and keep a record of sharing it.
      request: Send the guidance that says when you reduce, avoid, transfer or accept a risk, and show how risk owners were told of it.
    - id: "GV.RM-05"
      title: Lines of communication for risk
      weight: 4
      topic: communication
      owner: Security lead
      asks: There are known routes for passing news of security risks up and across the organization, including risks that come from suppliers.
      points:
        - Staff and teams know how and to whom to raise a security risk.
        - It is defined how and when leadership is updated on security risks.
        - Risks arising from vendors and partners have a route to the people who must act on them.
      documents: [Risk reporting and escalation procedure, Communication plan]
      records: [Recent risk update to leadership, Example of a risk raised by a team or about a supplier]
      risk: known risks never reaching the people who can act
      remedy: Set out who tells whom about security risks, including supplier risks, and by which channel.
      steps:
        - Name a contact and a channel for raising risks, and tell staff.
        - Agree when leadership gets an update, and keep the first one.
      request: Send a description of how security risks are raised and reported, and one recent example, ideally about a supplier.
    - id: "GV.RM-06"
      title: Standard risk assessment method
      weight: 6
      topic: risk
      owner: Security lead
      asks: The organization has one agreed way to score, record, group and rank security risks, and those who assess risks know it.
      points:
        - A written method gives scales for likelihood and impact and says how they combine into a risk level.
        - Risks are recorded in a standard form, such as a risk register template with set categories.
        - The method says how risks are ranked against one another.
        - The method is shared with everyone who assesses or owns risks.
      documents: [Risk assessment methodology, Risk register template]
      records: [Risk register scored by the method, Briefing to risk owners on the method]
      risk: risk ratings that cannot be compared or repeated
      remedy: Adopt one method for scoring, recording and ranking risks, and explain it to those who use it.
      steps:
        - Define the scales, the risk categories and the ranking rule.
        - Build a register template that follows them.
        - Walk risk owners through the method and record that you did.
      request: Send your risk assessment method, including its scales and categories, and your risk register template.
    - id: "GV.RM-07"
      title: Strategic opportunities and positive risks
      weight: 2
      topic: risk
      owner: Top management
      asks: Discussions of security risk also look at possible gains, as well as what could go wrong.
      points:
        - Opportunities are identified and described with their likely benefit, such as a move to a managed service that also improves security.
        - Opportunities are weighed beside threats when security risks are discussed.
      documents: [Risk management procedure that covers opportunities]
      records: [Opportunities listed in the risk register, Notes of a risk review that considered opportunities]
      risk: missing worthwhile gains by looking only at what could go wrong
      remedy: Make opportunities a standing part of risk reviews.
      steps:
        - Add a place for opportunities and their benefits to the risk register.
        - Discuss them at the next risk review and record what you will pursue.
      request: Send a risk register extract or meeting notes that show opportunities being considered beside risks.

- group: "Govern: Roles, responsibilities, and authorities"
  requirements:
    - id: "GV.RR-01"
      title: Leadership accountability and culture
      weight: 7
      topic: roles
      owner: Top management
      asks: Leaders own security risk and answer for it, and they encourage people to notice risk, act honestly and keep getting better.
      points:
        - Accountability for security risk rests with named members of top management or the board.
        - Leaders take an active part in directing security and in decisions on major risks.
        - Leaders set expectations of ethical conduct and awareness of risk, in what they say and what they do.
        - Leaders encourage staff to speak up about mistakes and suggest improvements.
      documents: [Leadership statement in the information security policy, Code of conduct]
      records: [Leadership minutes showing security decisions, Message from leadership to staff about security]
      risk: security being left to technical staff with no leader answerable
      remedy: Name the leader who answers for security risk and have leadership visibly back it.
      steps:
        - Write leadership's accountability into the security policy.
        - Have a leader tell all staff what is expected of them and why.
        - Put security on the leadership agenda and minute the decisions.
      request: Send the document that names the leader accountable for security risk, and a recent example of leadership deciding on or speaking to staff about security.
    - id: "GV.RR-02"
      title: Security roles and responsibilities
      weight: 7
      topic: roles
      owner: Top management
      asks: It is clear who does what in security and who may decide what, and people know their part and are held to it.
      points:
        - Security roles and their duties are written down and assigned to named people.
        - The authority of each role is stated, such as who may accept a risk or shut down a system.
        - People are told their security responsibilities and understand them.
        - People are held to their security responsibilities, for example through performance reviews.
      documents: [Roles and responsibilities matrix, Job descriptions]
      records: [Acknowledgements of assigned roles, Performance goals that include security duties]
      risk: security tasks going undone because nobody owns them
      remedy: Assign each security duty and decision to a named person and follow up on it.
      steps:
        - List the security duties and decisions, and name a person for each.
        - Add them to job descriptions or performance goals.
        - Talk each person through their part and keep their acknowledgement.
      request: Send your list of security roles, with who holds each and what they may decide, and show how those people were told and are held to them.
    - id: "GV.RR-03"
      title: Resources for cybersecurity
      weight: 5
      topic: planning
      owner: Top management
      asks: Security gets enough people, time, money and tools for what the organization has decided to do.
      points:
        - The people, skills and tools that security needs are worked out from the risk strategy and policies.
        - Budget and staff time are allocated to meet those needs.
        - Management checks whether resources are still enough as risks and duties change.
      documents: [Security budget, Security plan with staffing]
      records: [Budget approval, Notes of a review of security resources]
      risk: security plans failing for lack of time, people or money
      remedy: Estimate what the security plan needs and set aside the budget and time for it.
      steps:
        - Estimate the cost and hours of planned and routine security work.
        - Have leadership approve the resources, and record any shortfall and its effect.
      request: Send your security budget or a summary of the people, time and tools given to security, with its approval.
    - id: "GV.RR-04"
      title: Security in human resources practices
      weight: 6
      topic: hiring
      owner: Head of people
      asks: Security is built into how people are hired, brought on board, moved and let go.
      points:
        - Candidates are screened, with background checks that fit the role and the law.
        - Employment terms and onboarding cover confidentiality and acceptance of security policies.
        - Role changes and offboarding include security steps, such as telling IT and collecting equipment.
      documents: [Human resources security policy, Onboarding and offboarding checklists, Employment contract template]
      records: [Confirmation of background checks, Signed confidentiality agreements, Completed offboarding checklist]
      risk: hiring unsuitable people or missing security steps when people join or leave
      remedy: Add security steps to recruitment, onboarding, role changes and offboarding.
      steps:
        - Decide which checks each role needs, and add security terms to contracts.
        - Add security steps to the joiner, mover and leaver checklists.
        - Use the checklists for the next joiner and leaver, and file them.
      request: Send your employment contract template and the completed checklists for one recent joiner and one leaver. Confirm that screening was done, without sending the results.

- group: "Govern: Policy"
  requirements:
    - id: "GV.PO-01"
      title: Cybersecurity policy
      weight: 8
      topic: policy
      owner: Top management
      asks: The organization has a security policy that fits its business, strategy and priorities, makes it known and holds people to it.
      points:
        - A written information security policy is approved by management.
        - The policy reflects the organization's own circumstances, security strategy and priorities.
        - The policy is shared with the staff and contractors who must follow it.
        - Compliance with the policy is checked, and violations have consequences.
      documents: [Information security policy, Acceptable use policy]
      records: [Management approval of the policy, Staff acknowledgements, Record of a compliance check or a violation handled]
      risk: people having no agreed security rules to follow
      remedy: Adopt a security policy that fits the business, share it with everyone and act on violations.
      steps:
        - Write a policy around your real risks and priorities, saying how it is enforced.
        - Have top management approve it.
        - Publish it and collect acknowledgements.
      request: Send your approved information security policy, the record of who has acknowledged it, and an example of how you check that it is followed.
    - id: "GV.PO-02"
      title: Policy review and update
      weight: 5
      topic: policy
      owner: Security lead
      asks: The security policy is kept in step with new obligations, threats, technology and business aims, and changes are made known and applied.
      points:
        - Policies are reviewed at planned intervals and after significant changes in the law, threats, technology or the business.
        - Policies are revised when a review calls for it, and the new version is approved.
        - Staff are told what has changed and are held to the current version.
      documents: [Policy review procedure or schedule, Information security policy]
      records: [Policy version history, Notice to staff of a policy change]
      risk: working to rules that no longer fit the business or its threats
      remedy: Review policies on a schedule and after major changes, and announce each update.
      steps:
        - Give each policy an owner and a review date, for example once a year.
        - Review the policies against what has changed since they were written.
        - Approve and announce the updates, and keep the version history.
      request: Send the review history of your security policies and the message that told staff about the latest change.

- group: "Govern: Oversight"
  requirements:
    - id: "GV.OV-01"
      title: Review of strategy outcomes
      weight: 4
      topic: management-review
      owner: Top management
      asks: Leadership looks at what the security risk strategy has achieved and changes course where needed.
      points:
        - Leadership reviews whether the risk strategy has delivered the results intended and helped the business.
        - The review leads to decisions to keep or change the strategy and its direction.
      documents: [Management review procedure, Risk management strategy]
      records: [Minutes of a review of the strategy's results, Decisions on strategic direction]
      risk: carrying on with a security strategy that is not working
      remedy: Have leadership compare the strategy's results with its aims and decide what to change.
      steps:
        - Summarize what the strategy set out to do and what happened.
        - Discuss the summary with leadership and minute the decisions on direction.
      request: Send the notes of the last leadership review of what your security strategy achieved, with the decisions made.
    - id: "GV.OV-02"
      title: Review of strategy coverage
      weight: 4
      topic: management-review
      owner: Top management
      asks: The security risk strategy is checked for gaps against the organization's present obligations and risks, and is amended to close them.
      points:
        - The strategy is compared with current obligations and risks, including those shown by audits, incidents and new lines of business.
        - The strategy is amended where a requirement or risk is not covered.
      documents: [Risk management strategy, Management review procedure]
      records: [Gap review of the strategy, Revised strategy with its change history]
      risk: new obligations or risks falling outside the security strategy
      remedy: Check the strategy against current obligations and risks on a schedule, and fill the gaps.
      steps:
        - List the obligations, risks and business changes that have arisen since the strategy was set.
        - Amend the strategy to cover them and keep the approved revision.
      request: Send the latest review of whether your security strategy covers your current obligations and risks, and any revision that followed.
    - id: "GV.OV-03"
      title: Risk management performance review
      weight: 5
      topic: management-review
      owner: Top management
      asks: The organization measures how well it is managing security risk and uses the results to decide what to adjust.
      points:
        - Security performance is measured, for example by key performance and risk indicators set against targets.
        - The results are reported to and reviewed by management.
        - Results that fall short lead to agreed adjustments.
      documents: [List of security metrics and targets, Management review procedure]
      records: [Recent security metrics report or dashboard, Actions agreed from the review]
      risk: weak security performance going unnoticed by management
      remedy: Track a few security measures and review them with management on a schedule.
      steps:
        - Choose a few measures, such as overdue patches and open high risks, and set targets.
        - Report them to management and record the actions agreed.
      request: Send your latest security metrics report and the notes of management's review of it.

- group: "Govern: Cybersecurity supply chain risk management"
  requirements:
    - id: "GV.SC-01"
      title: Supply chain risk programme
      weight: 6
      topic: suppliers
      owner: Procurement lead
      asks: The organization has an agreed, organized approach to the security risks that come with its suppliers and what it buys.
      points:
        - A strategy and objectives for managing supplier security risk are set.
        - A vendor management policy and procedures describe how the work is done.
        - Management and the people who buy from or rely on suppliers have agreed to the approach.
      documents: [Vendor risk management policy, Supply chain risk plan]
      records: [Approval of the policy and plan]
      risk: supplier risks being handled by chance or not at all
      remedy: Write and agree a policy and simple process for managing supplier security risk.
      steps:
        - Set out the aims, scope and steps of supplier risk management.
        - Review the draft with those who buy and use services, and record management's approval.
      request: Send your vendor or supply chain risk management policy and procedure, and show who approved them.
    - id: "GV.SC-02"
      title: Supplier, customer and partner responsibilities
      weight: 4
      topic: suppliers
      owner: Procurement lead
      asks: It is clear which security duties fall to the organization and which to its suppliers, customers and partners, and each side knows its part.
      points:
        - The split of security duties with suppliers, customers and partners is defined, for example in a shared responsibility matrix.
        - Named people inside the organization own the security side of these relationships.
        - The duties are made known to both sides, with contacts for coordinating them.
      documents: [Shared responsibility matrix, Vendor risk management policy]
      records: [List of relationship owners and security contacts, Exchange with a supplier or customer confirming duties]
      risk: each party assuming that the other is handling a security task
      remedy: Write down who does what for security in each key outside relationship and share it.
      steps:
        - Name an internal owner for each key supplier, partner and customer relationship.
        - Set out the security duties of each side.
        - Confirm the split with the other party, or against its published terms, and keep the record.
      request: Send a document that shows how security duties are split with a key supplier and with your customers, and who owns those relationships.
    - id: "GV.SC-03"
      title: Supply chain risk in overall risk management
      weight: 4
      topic: suppliers
      owner: Security lead
      asks: Supplier risks go through the same assessment, reporting and improvement as the organization's other risks.
      points:
        - The organization's risk assessments include supply chain risks.
        - Significant supplier risks are carried into the main risk register and business risk reporting.
        - Weaknesses in how supplier risk is managed feed the usual improvement process.
      documents: [Risk management procedure, Vendor risk management policy]
      records: [Risk register showing supplier risks, Improvement action about supplier management]
      risk: supplier risks sitting apart where decision makers never see them
      remedy: Include supplier risks in your main risk assessment, register and improvement list.
      steps:
        - Add the supply chain to the scope of the risk assessment.
        - Enter significant supplier risks in the main register and keep the notes of their review.
      request: Send the entries in your main risk register that concern suppliers, and an example of one being reported to management or leading to an improvement.
    - id: "GV.SC-04"
      title: Supplier criticality
      weight: 6
      topic: suppliers
      owner: Procurement lead
      asks: The organization knows who its suppliers are and ranks them by how much they matter.
      points:
        - A current list of suppliers is kept.
        - Criteria for criticality are set, such as the data a supplier holds, the access it has and how hard it is to replace.
        - Each supplier is given a tier or rating by those criteria.
      documents: [Vendor tiering criteria, Vendor risk management policy]
      records: [Supplier register with criticality ratings]
      risk: giving too little attention to the suppliers that matter most
      remedy: List all suppliers and rate each by criticality.
      steps:
        - Build the supplier list from contracts, invoices and card payments.
        - Define two or three tiers and record each supplier's tier in the list.
      request: Send your supplier list with each supplier's criticality, and the criteria that you used.
    - id: "GV.SC-05"
      title: Security requirements in supplier contracts
      weight: 7
      topic: suppliers
      owner: Legal or compliance lead
      asks: The organization decides what security it needs from suppliers and other outside parties, and puts it in its agreements with them.
      points:
        - Security requirements for suppliers are defined, and are stricter where the risk is higher.
        - Supplier contracts include the security requirements, such as confidentiality, data protection and breach notification.
        - Where the risk calls for it, agreements cover subcontractors and the right to audit or receive assurance reports.
      documents: [Standard security clauses or addendum, Data processing agreement template]
      records: [Signed supplier contracts with security terms, Review of a provider's standard terms]
      risk: having no hold over a supplier whose security falls short
      remedy: Define security terms for each tier of supplier and include them in agreements.
      steps:
        - Write standard security clauses for each tier.
        - Compare critical suppliers' contracts or standard terms with them.
        - Close each gap by amendment or record its acceptance, and file the agreed terms.
      request: Send your standard security terms for suppliers and the signed agreements with two important suppliers.
    - id: "GV.SC-06"
      title: Supplier due diligence
      weight: 6
      topic: suppliers
      owner: Procurement lead
      asks: Before committing to a supplier or partner, the organization plans the relationship and checks the other party, so that risks are reduced first.
      points:
        - The need, the data and access involved, and the alternatives are considered before a supplier is chosen.
        - Prospective suppliers and partners go through due diligence in proportion to the risk before a contract is signed.
        - Concerns are resolved or knowingly accepted before the relationship is approved.
      documents: [Vendor onboarding procedure, Due diligence checklist]
      records: [Completed due diligence for a new supplier, Approval dated before the contract]
      risk: becoming tied to a supplier whose problems could have been found
      remedy: Make a due diligence check a condition of signing with any new supplier or partner.
      steps:
        - Write a short checklist that grows with the supplier's risk.
        - Require it before contracts are signed or subscriptions are bought.
        - Complete it for the next supplier and keep it with the approval.
      request: Send your procedure for taking on a supplier and the checks that you made before signing with a recent one.
    - id: "GV.SC-07"
      title: Ongoing supplier risk monitoring
      weight: 7
      topic: suppliers
      owner: Procurement lead
      asks: The risks from each supplier and what it provides are assessed, written down, acted on and watched for as long as the relationship lasts.
      points:
        - The risks from each supplier and its products or services are recorded and rated.
        - Existing suppliers are reassessed at intervals that fit their criticality, for example from SOC 2 reports, certificates or questionnaires.
        - Changes at a supplier, such as a breach, a new owner or a new subprocessor, prompt a fresh look.
        - Problems found are followed up with the supplier, most serious first.
      documents: [Vendor review procedure, Vendor risk management policy]
      records: [Latest reviews of critical suppliers, Log of supplier risks and follow-up actions]
      risk: a supplier's security getting worse without anyone noticing
      remedy: Review suppliers on a schedule set by their criticality and follow up what you find.
      steps:
        - Set a review interval for each tier of supplier.
        - Collect and read current assurance evidence from critical suppliers.
        - Record the risks found and the action taken on each.
      request: Send your latest reviews of two critical suppliers, with any issues found and what you did about them.
    - id: "GV.SC-08"
      title: Suppliers in incident planning and response
      weight: 5
      topic: suppliers
      owner: Security lead
      asks: The suppliers and partners who would matter in an incident are involved in preparing for it, handling it and recovering from it.
      points:
        - Incident and recovery plans name the suppliers involved, their part and their emergency contacts.
        - It is agreed with key suppliers how each side alerts and works with the other during an incident.
        - Key suppliers are involved in exercises, real responses or reviews afterwards, where they have a part.
      documents: [Incident response plan with supplier roles, Supplier emergency contact list]
      records: [Exercise or incident record involving a supplier, Confirmation of a supplier's escalation route]
      risk: losing time in an incident because a supplier is unprepared or unreachable
      remedy: Write key suppliers into incident and recovery plans and try out the arrangements.
      steps:
        - Identify the suppliers that you would need in an incident and add their roles and contacts to the plan.
        - Confirm how each is reached in an emergency.
        - Include a supplier in an exercise, or try its emergency support route, and keep the notes.
      request: Send the part of your incident plan that covers suppliers, and any record of one taking part in an exercise or incident.
    - id: "GV.SC-09"
      title: Supply chain security across the life cycle
      weight: 4
      topic: suppliers
      owner: Security lead
      asks: Supply chain safeguards are part of normal security and risk work for as long as a bought product or service is in use, and the organization checks that they work.
      points:
        - Routine security and business risk work includes supply chain safeguards for bought technology, from purchase through use to retirement.
        - Supply chain checks carry on after purchase, for example by taking updates only from the maker and approving who may do maintenance.
        - How well the supply chain safeguards work is monitored, for example in risk reports to management.
      documents: [Supply chain risk plan, Technology acquisition and maintenance procedure]
      records: [Component provenance records or software bill of materials, Report on supply chain safeguards]
      risk: a trusted product being compromised through later updates, parts or servicing
      remedy: Apply supply chain safeguards at each stage of a product's life and report on how they work.
      steps:
        - Define the checks for updates, replacement parts and supplier maintenance of critical technology.
        - Add them to routine security work.
        - Review whether they were followed and record the result in a risk report.
      request: Send an example of how you control updates, components and supplier maintenance for one critical product, and any report on how well those checks work.
    - id: "GV.SC-10"
      title: Supplier exit and termination
      weight: 5
      topic: suppliers
      owner: Procurement lead
      asks: The organization plans for what must happen once a supplier contract or partnership ends.
      points:
        - Exit steps are planned for both a normal end and a sudden one, including moving a critical service elsewhere.
        - The supplier's accounts, keys and connections are removed when the relationship ends.
        - The organization's data and equipment are returned or destroyed, and duties that continue, such as confidentiality, are stated.
      documents: [Vendor offboarding procedure, Exit plans for critical suppliers]
      records: [Completed vendor offboarding checklist, Supplier's confirmation of data deletion]
      risk: former suppliers keeping access or data after the contract ends
      remedy: Plan supplier exits in advance and follow a checklist when one ends.
      steps:
        - Write an exit checklist covering access, data, equipment and handover.
        - Outline how each critical supplier would be replaced.
        - Apply the checklist to the last supplier that you left, and file it.
      request: Send your procedure for ending a supplier relationship and, if one has ended, the record of access removed and data returned or deleted.

- group: "Identify: Asset management"
  requirements:
    - id: "ID.AM-01"
      title: Hardware inventory
      weight: 7
      topic: assets
      owner: Head of IT
      asks: The organization keeps an up-to-date list of the physical devices that it manages.
      points:
        - An inventory lists laptops, phones, servers, network equipment and other connected devices.
        - Each entry identifies the device and its owner or location.
        - The inventory is updated as devices are added, moved or retired, and is checked against what is really in use.
      documents: [Asset management policy]
      records: [Hardware inventory or MDM export, Latest inventory reconciliation]
      risk: devices being left unprotected, or lost, without anyone knowing
      remedy: Keep one inventory of all managed devices and update it as they come and go.
      steps:
        - Gather devices from purchase records, device management and a network check.
        - Record an identifier, an owner and a location for each.
        - Compare the list with the devices in use and record the corrections.
      request: Send your current hardware inventory and show when it was last checked.
    - id: "ID.AM-02"
      title: Software, service and system inventory
      weight: 7
      topic: assets
      owner: Head of IT
      asks: The organization keeps an up-to-date list of the software, systems and services that it runs or administers.
      points:
        - An inventory lists the applications, operating systems, cloud resources and in-house services that the organization manages.
        - Each entry gives enough detail to manage it, such as owner, purpose and version.
        - The inventory is updated when software or systems are added, changed or removed.
      documents: [Asset management policy]
      records: [Software and systems inventory, Export of installed software or cloud resources]
      risk: forgotten software and systems going unpatched and unwatched
      remedy: Keep an inventory of software and systems, fed by automatic discovery where you can.
      steps:
        - Export installed software and cloud resources from your management tools.
        - Add what is missing and name an owner for each system.
        - Check the list on a schedule and keep each dated version.
      request: Send your inventory of software, systems and cloud resources, with the date of its last update.
    - id: "ID.AM-03"
      title: Network and data flow diagrams
      weight: 5
      topic: network
      owner: Head of IT
      asks: The organization keeps a current picture of which network connections are allowed and how data moves within it and to and from the outside.
      points:
        - A network diagram or similar record shows the approved connections between networks and systems.
        - Data flows are documented, both between internal systems and with customers, suppliers and cloud services.
        - The diagrams are updated when the architecture changes.
      documents: [Network diagram, Data flow diagram]
      records: [Revision history of the diagrams, "List of approved connections, ports and protocols"]
      risk: data travelling by routes that nobody knows about or protects
      remedy: Draw your networks and data flows, and update the drawings when systems change.
      steps:
        - Draw the networks, the main systems and the connections allowed between them.
        - Add the flows of data, including those that leave the company.
        - Check the drawings against the real setup and date them.
      request: Send your current network diagram and data flow diagram, showing connections to outside parties.
    - id: "ID.AM-04"
      title: Inventory of supplier services
      weight: 5
      topic: suppliers
      owner: Procurement lead
      asks: The organization keeps an up-to-date list of the outside services that it uses.
      points:
        - An inventory lists each external service in use, such as SaaS, cloud hosting, APIs and managed services.
        - Each entry names the provider, what the service is used for and who owns it internally.
        - The inventory is updated when a service is adopted or dropped.
      documents: [Asset management policy, Vendor risk management policy]
      records: [Inventory of SaaS and other external services, Latest check against invoices or single sign-on]
      risk: company data sitting in outside services that nobody tracks
      remedy: List every outside service in use and add new ones as they are adopted.
      steps:
        - Find services from invoices, expenses, single sign-on and asking each team.
        - Record the provider, purpose and owner of each in a dated inventory.
      request: Send your list of the SaaS, cloud and other outside services that you use, with the purpose and owner of each.
    - id: "ID.AM-05"
      title: Asset prioritization
      weight: 5
      topic: assets
      owner: Security lead
      asks: Assets are ranked by how sensitive and how important to the business they are, so that the most important get attention first.
      points:
        - Criteria for ranking assets cover their classification, how critical they are, the resources tied up in them and the harm their loss would do.
        - Systems, devices and data are given a priority by those criteria.
        - Priorities are revisited when an asset's use or the business changes.
      documents: [Asset classification and criticality criteria]
      records: [Asset inventory with criticality ratings, List of most critical assets]
      risk: protecting vital assets no better than trivial ones
      remedy: Rate each asset by its sensitivity and importance to the business.
      steps:
        - Define a few priority levels and what places an asset in each.
        - Rate the assets with their owners and record the ratings in the inventory.
      request: Send your criteria for ranking assets and the inventory that shows each asset's rating.
    - id: "ID.AM-07"
      title: Data inventory
      weight: 6
      topic: data-handling
      owner: Security lead
      asks: The organization decides which kinds of data it needs to track, and keeps a list of where that data is and the key facts about it.
      points:
        - The types of data to be tracked are named, such as personal, health, financial or proprietary data.
        - A data inventory shows which data of those types is held and where it is stored.
        - Each entry carries details such as owner, source and classification.
        - The inventory is updated when new data is collected or data moves.
      documents: [Data classification policy, Data management policy]
      records: [Data inventory or data map, Record of processing activities]
      risk: sensitive data being held in places that nobody knows about
      remedy: Keep an inventory of your important types of data, with location, owner and classification.
      steps:
        - Decide which types of data to track.
        - Find where each is stored, including copies and exports.
        - Record the details in an inventory and set a date to review it.
      request: Send your data inventory or data map, showing the types of data that you hold, where they are and who owns them. Do not send the data itself.
    - id: "ID.AM-08"
      title: Asset life cycle management
      weight: 6
      topic: assets
      owner: Head of IT
      asks: Assets of every kind, from laptops to data, are looked after from the time they are acquired or created until they are disposed of.
      points:
        - Security is considered when an asset is acquired, put into use, changed or transferred.
        - Each asset's stage of life is tracked, and unused or unofficial assets are found and dealt with.
        - Data is kept for a set retention period and then securely deleted.
        - Retired systems and services are decommissioned by a set process, and storage media are wiped or destroyed.
      documents: [Asset life cycle procedure, Data retention and disposal policy]
      records: [Deployment and decommissioning tickets, Wipe logs or certificates of destruction]
      risk: neglected or discarded assets exposing company data
      remedy: Define the security steps for each stage of an asset's life and follow them through to disposal.
      steps:
        - Write the steps for acquiring, deploying, transferring and retiring assets.
        - Set retention periods and approved ways to erase data.
        - Retire unused assets and keep the disposal records.
      request: Send your asset life cycle and data retention rules, and the records for one asset recently put into use and one retired.

- group: "Identify: Risk assessment"
  requirements:
    - id: "ID.RA-01"
      title: Vulnerability identification
      weight: 9
      topic: vulnerabilities
      owner: Security lead
      asks: The organization looks for weaknesses in its assets, confirms which are real and keeps a record of them.
      points:
        - Systems and software are checked for vulnerabilities and misconfigurations, for example by scans or penetration tests.
        - Weaknesses that scanners miss, such as in design, procedures or premises, are also looked for.
        - Findings are confirmed, and false positives are set aside.
        - Confirmed vulnerabilities are logged with the affected asset and their severity.
      documents: [Vulnerability management policy]
      records: [Recent vulnerability scan results, Penetration test report, Vulnerability tracker]
      risk: attackers finding weaknesses before the organization does
      remedy: Check your assets for vulnerabilities on a schedule, confirm the findings and log them.
      steps:
        - Set up scanning of internet-facing systems, devices, cloud accounts and code dependencies.
        - Name someone to confirm findings and to review what scans cannot see.
        - Enter confirmed vulnerabilities in a tracker with their severity.
      request: Send your latest vulnerability scan results, any penetration test report, and the list in which you track confirmed findings.
    - id: "ID.RA-02"
      title: Threat intelligence sources
      weight: 4
      topic: vulnerabilities
      owner: Security lead
      asks: The organization gets news of current threats from outside sources and sharing groups.
      points:
        - Sources of threat intelligence that fit the organization's sector and technology are chosen, such as government alerts, vendor advisories and industry groups.
        - Advisories and feeds from those sources reach a named person or tool.
      documents: [List of threat intelligence sources, Threat intelligence procedure]
      records: [Subscriptions or memberships, Recent advisories received]
      risk: hearing too late of attacks that others already know about
      remedy: Subscribe to a few relevant threat sources and name someone to read them.
      steps:
        - Sign up to national cyber agency alerts, key vendors' advisories and a sector group if there is one.
        - Route them to a named reader and keep a note of those that apply.
      request: Send the list of threat alerts, feeds or groups that you follow, and one or two recent advisories that you received.
    - id: "ID.RA-03"
      title: Threat identification
      weight: 6
      topic: risk
      owner: Security lead
      asks: The organization works out who and what could harm it, from inside and outside, and writes this down.
      points:
        - External threats are identified, such as ransomware, phishing, fraud and attacks through suppliers.
        - Internal threats are identified, such as mistakes and misuse by insiders.
        - The threats are recorded in a risk register or threat model that is updated as they change.
      documents: [Risk assessment procedure]
      records: [Threat list or threat model, Risk register showing threats]
      risk: preparing for the wrong threats and missing the likely ones
      remedy: Identify the inside and outside threats to your business and record them.
      steps:
        - Hold a short workshop on threats, using past incidents and current threat reports.
        - Record each threat and the assets it could affect in the risk register.
      request: Send the part of your risk assessment or threat model that lists the threats to you from inside and outside.
    - id: "ID.RA-04"
      title: Impact and likelihood analysis
      weight: 6
      topic: risk
      owner: Security lead
      asks: For each way a threat could take advantage of a weakness, the organization estimates how likely it is and how much harm it would do.
      points:
        - Risk scenarios link a threat to a vulnerability that it could exploit.
        - The likelihood of each scenario is estimated and recorded.
        - The business impact of each scenario, such as lost money, downtime or harm to people, is estimated and recorded.
      documents: [Risk assessment methodology]
      records: [Risk register with likelihood and impact ratings, Risk workshop notes]
      risk: misjudging how probable or how damaging an attack would be
      remedy: Estimate and record how likely and how harmful each risk scenario is.
      steps:
        - Describe the scenarios by pairing threats with known weaknesses.
        - Rate each with people who know the business, and record the ratings and reasons.
      request: Send your risk register or assessment, showing each risk's likelihood and impact ratings and the reasons for them.
    - id: "ID.RA-05"
      title: Inherent risk and prioritization
      weight: 7
      topic: risk
      owner: Security lead
      asks: The organization combines what it knows of threats, weaknesses, likelihood and harm into a level of risk before treatment, and uses it to decide what to tackle first.
      points:
        - Each risk has an inherent risk level, worked out from its threat, vulnerability, likelihood and impact.
        - Risks are ranked, and the ranking guides which get attention and money first.
      documents: [Risk assessment methodology]
      records: [Risk register with inherent risk scores, Ranked list or heat map of top risks]
      risk: working on minor risks while the largest wait
      remedy: Work out an inherent level for each risk and set priorities from the ranking.
      steps:
        - Combine the likelihood and impact ratings into a level for each risk before treatment.
        - Rank the risks and record the priorities agreed with management.
      request: Send your latest risk assessment, showing each risk's level before treatment and which risks you put first.
    - id: "ID.RA-06"
      title: Risk response planning and tracking
      weight: 8
      topic: risk
      owner: Security lead
      asks: The organization decides what to do about each risk, plans the work in order of priority, follows it through and tells those affected.
      points:
        - Each risk has a recorded decision to mitigate, accept, transfer or avoid it.
        - Treatment actions are planned in order of priority, with owners and due dates.
        - Progress on the actions is tracked until they are complete.
        - The people affected are told of the decisions and plans.
      documents: [Risk treatment plan, Risk management procedure]
      records: [Risk register with treatment status, Signed risk acceptances, Progress update to stakeholders]
      risk: known risks being listed and then left untreated
      remedy: Decide a response to every risk and track the resulting actions to completion.
      steps:
        - Choose a response to each risk with its owner, starting with the highest.
        - Give each action an owner and a date, and share the plan.
        - Review progress on a schedule and record the status.
      request: Send your risk treatment plan with owners, dates and current status, and the latest update given to those affected.
    - id: "ID.RA-07"
      title: Change and exception management
      weight: 7
      topic: changes
      owner: Head of engineering
      asks: Changes to systems and exceptions to security rules are weighed for risk, decided, written down and followed up.
      points:
        - Changes are requested, assessed for their effect on risk and approved through a set process.
        - Each change is recorded and tracked to completion, for example in a ticket or pull request.
        - Exceptions to policy are assessed for risk and approved by someone with the authority to do so.
        - Open exceptions are logged and revisited until they expire or are closed.
      documents: [Change management procedure, Security exception procedure]
      records: [Change tickets or pull requests with approvals, Exception register]
      risk: changes and exceptions quietly opening gaps in security
      remedy: Assess, approve and record each change and each exception to policy.
      steps:
        - Add a risk question and an approval to change tickets or pull requests.
        - Define who may approve an exception and for how long.
        - Log current exceptions with their risk, approver and review date.
      request: Send the records of two recent changes, with their risk assessment and approval, and your list of exceptions to security policy.
    - id: "ID.RA-08"
      title: Vulnerability disclosure handling
      weight: 4
      topic: vulnerabilities
      owner: Security lead
      asks: The organization has a way to take in, examine and act on vulnerabilities that researchers, customers or suppliers disclose to it.
      points:
        - There is a known channel for vulnerability reports and suppliers' disclosures, such as a security email address or disclosure page.
        - A named person examines each report to judge whether it is valid and how serious it is.
        - The process covers replying to the reporter, fixing the problem and telling anyone affected.
      documents: [Vulnerability disclosure policy, Procedure for handling vulnerability reports]
      records: [Published security contact or security.txt, Log of reports and responses]
      risk: a warning about a vulnerability being lost or ignored
      remedy: Publish a contact for vulnerability reports and define how each is examined and answered.
      steps:
        - Set up and publish a monitored security contact.
        - Write the steps and target times for triage, reply and fix.
        - Send a trial report through the process and keep the ticket.
      request: Send your vulnerability disclosure policy or security contact page, and the record of how one report was handled, if you have had any.
    - id: "ID.RA-09"
      title: Hardware and software authenticity and integrity
      weight: 4
      topic: suppliers
      owner: Head of IT
      asks: Before buying or using hardware or software, the organization checks that it is genuine and has not been tampered with.
      points:
        - The source of hardware and software is checked before purchase or download, such as the maker, an authorized reseller or an official repository.
        - Software is verified before use, for example by its digital signature or checksum.
        - New hardware is checked for signs of counterfeiting or tampering before it is put to use.
      documents: [Technology acquisition procedure, List of approved sources]
      records: [Signature or checksum verification records, Delivery inspection records]
      risk: bringing in counterfeit or tampered equipment or software
      remedy: Get technology from trusted sources and verify it before first use.
      steps:
        - List approved sellers and download sources.
        - Add signature, checksum and delivery checks to the setup routine.
        - Record the checks for the next purchase or installation.
      request: Send your rules on where hardware and software may come from, and an example of an authenticity or integrity check made before use.
    - id: "ID.RA-10"
      title: Critical supplier assessment before acquisition
      weight: 6
      topic: suppliers
      owner: Security lead
      asks: A supplier that will be critical to the organization gets a security risk assessment before anything is bought from it.
      points:
        - Purchases that would make a supplier critical are flagged for assessment before the order is placed.
        - The critical supplier and what it offers are assessed against the organization's security requirements, using evidence such as audit reports or a questionnaire.
        - The conclusion is recorded and informs the decision to buy.
      documents: [Critical supplier assessment procedure, Vendor security questionnaire]
      records: [Assessment of a critical supplier dated before purchase, Assurance reports reviewed for that assessment]
      risk: building essential operations on an insecure supplier
      remedy: Assess the security of each critical supplier before you buy from it.
      steps:
        - Define which purchases need a full assessment and what evidence to ask for.
        - Assess the next critical supplier before signing, and record the findings and the decision.
      request: Send the security assessment that you made of your most recent critical supplier, with its date and the date of purchase.

- group: "Identify: Improvement"
  requirements:
    - id: "ID.IM-01"
      title: Improvements from evaluations
      weight: 5
      topic: audit
      owner: Security lead
      asks: The organization uses assessments and audits of its security to find what it should do better.
      points:
        - Security practices are evaluated, for example by self-assessment, internal audit or independent review.
        - Findings are turned into recorded improvements, each with an owner.
      documents: [Assessment or audit plan, Continual improvement procedure]
      records: [Latest assessment or audit report, Improvement log with actions from findings]
      risk: gaps in security staying unknown or audit findings going unused
      remedy: Evaluate your security on a schedule and turn the findings into improvements.
      steps:
        - Carry out a self-assessment or arrange an independent review.
        - Log an improvement, an owner and a date for each finding.
      request: Send your most recent security assessment or audit report and the list of improvements that came from it.
    - id: "ID.IM-02"
      title: Improvements from tests and exercises
      weight: 6
      topic: corrective-action
      owner: Security lead
      asks: The organization learns from security tests and practice runs, including any held with suppliers or partners.
      points:
        - Security tests and exercises are held, such as tabletop exercises, disaster recovery tests or penetration tests.
        - Each test or exercise is followed by a review that records what should improve and who will do it.
        - Lessons from joint exercises with suppliers or partners are captured too.
      documents: [Test and exercise plan, Continual improvement procedure]
      records: [Exercise or test report with lessons learned, Actions raised from the test]
      risk: flaws in plans and defences first showing in a real attack
      remedy: Run tests and exercises, and record the improvements that each reveals.
      steps:
        - Plan a tabletop exercise or technical test, with a key supplier where it has a part.
        - Run it and hold a debrief.
        - Log the improvements with owners and dates.
      request: Send the report of your latest security exercise or test, noting any supplier that took part, and the improvements that you drew from it.
    - id: "ID.IM-03"
      title: Improvements from operations
      weight: 5
      topic: corrective-action
      owner: Security lead
      asks: The organization learns from its everyday security work, including the handling of real incidents.
      points:
        - Routine security work is looked back on for what could be done better, using staff feedback, metrics or recurring problems.
        - Lessons learned are drawn from incidents and near misses.
        - The resulting improvements are recorded and given an owner.
      documents: [Continual improvement procedure, Post-incident review template]
      records: [Retrospective or lessons learned notes, Improvement log]
      risk: repeating the same mistakes in daily security work
      remedy: Look back on routine work and incidents, and log what should change.
      steps:
        - Add a short look back to regular team meetings and to the end of each incident.
        - Keep one log of the improvements raised, with owners and status.
      request: Send two examples of improvements that came from day-to-day work or an incident, such as retrospective notes and the resulting tickets.
    - id: "ID.IM-04"
      title: Incident response and continuity plans
      weight: 9
      topic: incidents
      owner: Security lead
      asks: The organization has a plan for handling incidents and the other security plans that its operations need, shares them and keeps them current.
      points:
        - A written incident response plan sets out roles, contacts and the steps to take.
        - Other plans that operations rely on are in place, such as those for continuity, disaster recovery and handling vulnerabilities.
        - The people with a part in each plan know it and can get to it.
        - The plans are reviewed and updated after changes, exercises and real use.
      documents: [Incident response plan, Business continuity plan, Disaster recovery plan]
      records: [Approval and version history of the plans, Record of sharing the plans with responders]
      risk: having to improvise during an attack or outage
      remedy: Write incident response and recovery plans, share them and keep them up to date.
      steps:
        - Write an incident response plan, then the continuity and recovery plans that you need.
        - Brief everyone with a role, and keep a copy that is reachable when systems are down.
        - Review the plans on a schedule and record each revision.
      request: Send your incident response plan and any continuity or disaster recovery plans, with when each was last updated and who has received it.

- group: "Protect: Identity management, authentication, and access control"
  requirements:
    - id: "PR.AA-01"
      title: Identity and credential management
      weight: 9
      topic: access
      owner: Head of IT
      asks: The organization controls the accounts and credentials of its people, services and devices from creation to removal.
      points:
        - Accounts are created on an authorized request, and each person has a unique identity.
        - Service accounts and device identities are known and have owners.
        - Passwords, keys, tokens and certificates are issued, stored, replaced and revoked in a controlled way.
        - Accounts are disabled promptly when someone leaves or they are no longer needed.
      documents: [Access control policy, Account and credential management procedure]
      records: [Account list from the identity provider, Joiner and leaver tickets, List of service accounts and keys]
      risk: attackers using forgotten, shared or unmanaged accounts and keys
      remedy: Manage all accounts and credentials through one process, from request to revocation.
      steps:
        - List the user, service and device accounts, and tie each to an owner.
        - Define how accounts and credentials are issued, replaced and revoked.
        - Disable unused and ownerless accounts, and keep a record of the clean-up.
      request: Send a list of your user and service accounts and the tickets for one recent joiner and one leaver. Do not send passwords or keys.
    - id: "PR.AA-02"
      title: Identity proofing
      weight: 4
      topic: sign-in
      owner: Head of IT
      asks: The organization confirms that people are who they claim to be before giving them credentials, with more care where more is at stake.
      points:
        - A person's identity is verified before an account is issued, to a degree that fits the access, for example by photo ID.
        - Credentials and MFA devices are handed to, or enrolled by, the verified person alone.
        - Identity is confirmed again before a password or MFA reset.
      documents: [Identity verification procedure, Account recovery procedure]
      records: [Onboarding record showing an identity check, Reset ticket showing verification]
      risk: giving working credentials to an impostor
      remedy: Verify identity before issuing or resetting credentials.
      steps:
        - Decide what proof is needed for staff, contractors and other users.
        - Add the check to onboarding and to password and MFA resets.
        - Note the check in each ticket.
      request: Send your steps for confirming identity when an account is issued or reset, and one record of each. Do not send copies of identity documents.
    - id: "PR.AA-03"
      title: Authentication
      weight: 10
      topic: sign-in
      owner: Head of IT
      asks: People, services and devices must prove their identity before they get access.
      points:
        - Users sign in before reaching systems and data, with multi-factor authentication (MFA) where the risk calls for it, such as for remote and administrator access.
        - Where passwords are used, they are protected from guessing, for example by a minimum length and a limit on failed attempts.
        - Services and devices authenticate too, for example with keys, tokens or certificates.
        - Where the risk calls for it, a session expires and the user must sign in again.
      documents: [Authentication and password policy]
      records: [MFA enforcement settings and coverage report, Password and session settings, Example of service or device authentication settings]
      risk: accounts being taken over with stolen or guessed passwords
      remedy: Require authentication for all users, services and devices, with MFA on important systems.
      steps:
        - Turn on MFA for email, remote access, cloud consoles and administrator accounts, through single sign-on where possible.
        - Set password, lockout and session rules, and require credentials between services.
        - Export the settings and a report of who is enrolled in MFA.
      request: Send your MFA, password and session settings for your main systems, a report of who has MFA, and a note on how services and devices authenticate.
    - id: "PR.AA-04"
      title: Protection of identity assertions
      weight: 4
      topic: sign-in
      owner: Head of IT
      asks: The tokens and messages that tell one system who has signed in to another are kept safe from theft and forgery, and are checked before they are trusted.
      points:
        - Single sign-on and federation use standard protocols, such as SAML or OpenID Connect.
        - Assertions and tokens are signed and sent over encrypted connections, and the signing keys are protected.
        - The receiving system checks each token's signature, issuer, audience and expiry.
      documents: [Single sign-on or federation standard, Authentication design]
      records: [Identity provider settings for signing and token lifetime, Token validation settings or test results]
      risk: attackers forging or replaying sign-in tokens
      remedy: Use standard single sign-on protocols with signed, short-lived tokens that each application checks.
      steps:
        - List the applications that accept single sign-on or tokens.
        - Check signing, encryption, lifetime and validation for each.
        - Fix weak settings and keep a record of the review.
      request: If you use single sign-on or sign-in tokens, send the settings for one or two applications, showing how tokens are signed, how long they last and how they are checked. Leave out secrets and live tokens.
    - id: "PR.AA-05"
      title: Access permissions and least privilege
      weight: 9
      topic: access
      owner: Head of IT
      asks: A policy says who may have which access, systems enforce it and rights are reviewed, so that people have only what they need and conflicting duties are kept apart.
      points:
        - An access control policy says how permissions are assigned and who approves them.
        - Systems limit each account to the least privilege it needs, and administrator rights are restricted.
        - Conflicting duties, such as requesting and approving the same action, are split between people.
        - Access rights are reviewed at set intervals and on a change of role, and what is not needed is removed.
      documents: [Access control policy, Role and permission matrix]
      records: [Results of the last access review, Approved access requests, List of administrators]
      risk: people or intruders being able to do more than a job requires
      remedy: Grant the least access that each role needs, separate conflicting duties and review rights on a schedule.
      steps:
        - Define each role's permissions, who approves them and which must not be combined.
        - Remove excess rights, starting with administrators.
        - Carry out an access review and keep its results.
      request: Send your access control policy, your list of administrators and your most recent review of who has access to what.
    - id: "PR.AA-06"
      title: Physical access control
      weight: 6
      topic: premises
      owner: Office or facilities manager
      asks: Only authorized people can physically reach the organization's premises and equipment, with tighter control where the risk is higher.
      points:
        - Entry to offices and equipment is controlled by locks, badges or similar, with tighter limits on sensitive areas.
        - Keys and badges are issued on approval, tracked and taken back when no longer needed.
        - Visitors are signed in and escorted in restricted areas.
        - Entry to sensitive areas is recorded and checked.
      documents: [Physical security policy, Visitor procedure]
      records: [List of key and badge holders, Visitor and door entry logs, Hosting provider's assurance report on physical security]
      risk: intruders stealing or tampering with equipment and papers
      remedy: Limit entry to premises and equipment to approved people and keep track of who comes in.
      steps:
        - Identify the places that hold important assets and secure them.
        - Set rules for keys, badges and visitors.
        - Review who can enter and keep the results with the entry logs.
      request: Send your physical access rules, the list of key or badge holders and a recent visitor log. If you have no premises, send your hosting provider's assurance report.

- group: "Protect: Awareness and training"
  requirements:
    - id: "PR.AT-01"
      title: Security awareness training
      weight: 8
      topic: training
      owner: Security lead
      asks: Everyone who works for the organization is taught enough about security to do their everyday work safely.
      points:
        - Staff and contractors get security awareness training when they join and refreshers afterwards.
        - Training covers everyday risks and rules, such as phishing, passwords, handling data and reporting something suspicious.
        - Completion is tracked and understanding is checked, for example by a quiz or phishing simulation.
      documents: [Security awareness and training policy, Training materials]
      records: [Training completion records, Quiz or phishing simulation results]
      risk: staff falling for scams or mishandling data through lack of knowledge
      remedy: Train everyone in security basics when they join and refresh it on a schedule.
      steps:
        - Choose a short course that covers your main risks and rules.
        - Add it to onboarding and set a refresher, for example once a year.
        - Train all current staff and keep the completion records.
      request: Send an outline of your security awareness training and the record of who completed it and when.
    - id: "PR.AT-02"
      title: Role-based training
      weight: 5
      topic: training
      owner: Security lead
      asks: People whose jobs carry particular security risks or duties get training for those jobs.
      points:
        - Roles that need more than the basics are identified, such as administrators, developers, incident responders, finance staff and leaders.
        - People in those roles get training on the risks and skills of their work, and keep it current.
        - Completion of role-specific training is recorded and the skills are checked.
      documents: [Role-based training plan]
      records: [Specialist training records, Certificates or skills assessments]
      risk: people in sensitive roles lacking the skills to work securely
      remedy: Identify the roles that need specialist security training and provide it.
      steps:
        - List the specialist roles and what each needs to know.
        - Arrange the training and keep a record of who completed it.
      request: Send the list of roles that get extra security training, what each receives, and the completion records.

- group: "Protect: Data security"
  requirements:
    - id: "PR.DS-01"
      title: Protection of data at rest
      weight: 9
      topic: encryption
      owner: Head of IT
      asks: Stored data is kept from being read or altered without permission, and from being lost.
      points:
        - Sensitive data in databases, file storage, laptops and phones is encrypted at rest or otherwise shielded from disclosure, and the keys are protected.
        - Stored data is guarded against tampering and loss, for example by write restrictions, versioning or integrity checks.
        - Removable media and offline copies are restricted and stored securely.
      documents: [Data protection policy, Encryption and key management standard]
      records: [Encryption settings of databases and storage, Disk encryption report for devices, Versioning or deletion protection settings]
      risk: stored data being stolen, altered or destroyed
      remedy: Encrypt sensitive stored data and protect it from unauthorized change or deletion.
      steps:
        - Turn on encryption for devices, databases and cloud storage, and limit who can use the keys.
        - Block public access, turn on versioning and restrict removable media.
        - Check each data store and keep evidence of its settings.
      request: Send the encryption and protection settings of your main databases and file storage, and a report of disk encryption on your laptops.
    - id: "PR.DS-02"
      title: Protection of data in transit
      weight: 8
      topic: encryption
      owner: Head of IT
      asks: Data moving over networks is kept from being read, altered or lost on the way.
      points:
        - Sensitive data is encrypted in transit with current protocols, such as TLS, SSH or a VPN.
        - Certificates are kept valid and are checked, so that data reaches the right party unaltered.
        - Sensitive information is sent only by approved channels, and not by personal email or messaging accounts.
        - Important transfers are checked for delivery and sent again if they fail.
      documents: [Encryption standard, Data transfer rules]
      records: [TLS settings or scan results, Email and file sharing security settings]
      risk: data being intercepted or altered as it travels
      remedy: Encrypt connections that carry sensitive data and name the approved ways to send it.
      steps:
        - List the connections and channels that carry sensitive data.
        - Enforce current TLS, turn off plain-text protocols and tell staff which channels to use.
        - Test the connections and keep the results.
      request: Send the TLS settings or a scan of your main services, and your rules for sending sensitive data.
    - id: "PR.DS-10"
      title: Protection of data in use
      weight: 4
      topic: data-handling
      owner: Head of engineering
      asks: Data that is open in a program, held in memory or shown on a screen is kept from being read or altered without permission, and from being lost.
      points:
        - Running programs and user sessions are kept apart, for example by containers or tenant isolation, so that one cannot read, change or disrupt another's data.
        - Secrets and sensitive data stay in memory, caches and temporary files no longer than needed.
        - Exposure during work is limited, for example by masking sensitive fields on screen and restricting debugging and memory dumps.
      documents: [Data protection policy, Secure design or coding standard]
      records: [Process or tenant isolation settings, Masking and debugging restrictions in production]
      risk: sensitive data leaking from memory, sessions or screens during use
      remedy: Isolate the processing of sensitive data and limit what is exposed while it is in use.
      steps:
        - Identify where sensitive data is processed or shown in readable form.
        - Keep each customer's processing apart, mask sensitive fields, turn off debugging in production and clear temporary files.
        - Check the measures and record the settings.
      request: Send a description or settings that show how sensitive data is protected while it is processed or displayed, such as isolation, masking and limits on debugging.
    - id: "PR.DS-11"
      title: Backups
      weight: 10
      topic: backups
      owner: Head of IT
      asks: Important data is backed up, the copies are kept safe and current, and restoring them is tested.
      points:
        - Important data is backed up as often as the business needs, and copies are kept for a set time.
        - Backups are protected from reading, tampering and deletion, for example by encryption and an offline, off-site or immutable copy.
        - Backup jobs are monitored and failures are fixed.
        - Restores are tested at planned intervals.
      documents: [Backup policy, Restore procedure]
      records: [Backup job history, Backup protection settings, Result of the last restore test]
      risk: losing data for good after ransomware, failure or mistake
      remedy: Back up important data automatically, keep a protected separate copy and test restoring it.
      steps:
        - Decide what is backed up, how often and for how long, including data in SaaS tools.
        - Automate the backups, with failure alerts and a copy that production accounts cannot delete.
        - Run a test restore and record the result.
      request: Send your backup schedule and settings, recent backup job results and the record of your last restore test.

- group: "Protect: Platform security"
  requirements:
    - id: "PR.PS-01"
      title: Configuration management
      weight: 8
      topic: configuration
      owner: Head of IT
      asks: The organization decides how its systems should be securely set up, and keeps them that way.
      points:
        - Secure baseline configurations are defined for devices, servers, network equipment and cloud services.
        - Systems are hardened to the baseline, with default passwords changed and unneeded features turned off.
        - Settings are kept under control, and drift from the baseline is found and corrected.
      documents: [Configuration management policy, Hardening baselines]
      records: [MDM profiles or infrastructure as code, Configuration compliance report]
      risk: default or careless settings leaving systems open to attack
      remedy: Define a secure baseline for each type of system, apply it and check for drift.
      steps:
        - Choose baselines, starting from vendor guidance or CIS Benchmarks.
        - Apply them through device management, templates or infrastructure as code.
        - Compare systems with the baselines and record what was corrected.
      request: Send your configuration baselines for laptops, servers and cloud accounts, and a recent check of systems against them.
    - id: "PR.PS-02"
      title: Software maintenance and patching
      weight: 9
      topic: vulnerabilities
      owner: Head of IT
      asks: Software is kept patched, and is replaced or taken away when it is unsupported or not needed, as quickly as the risk demands.
      points:
        - Security patches for operating systems, applications, firmware and dependencies are applied within times set by severity.
        - Software that is reaching end of life is upgraded or replaced, or its risk is otherwise handled.
        - Software that is no longer needed is uninstalled.
      documents: [Patch management policy]
      records: [Patch status report, Ticket for a recent urgent patch, List of end-of-life software with plans]
      risk: attackers exploiting known flaws in outdated software
      remedy: Patch within set deadlines and retire software that is unsupported or unused.
      steps:
        - Set patch deadlines by severity and turn on automatic updates where you can.
        - Find unsupported and unused software, and replace or remove it.
        - Produce a patch status report and record the follow-up of overdue items.
      request: Send your patching deadlines, a current patch status report, and a list of any unsupported software with your plans for it.
    - id: "PR.PS-03"
      title: Hardware maintenance and replacement
      weight: 4
      topic: equipment
      owner: Head of IT
      asks: Equipment is kept in good order, and is replaced or taken out of use when it can no longer be run securely.
      points:
        - Hardware is serviced and repaired by authorized people, according to its importance.
        - End-of-support dates are tracked, and devices that cannot get security updates or features are replaced.
        - Hardware that is withdrawn is disconnected and disposed of securely.
      documents: [Hardware maintenance and replacement procedure, Equipment disposal procedure]
      records: [Maintenance and repair records, Replacement plan with end-of-support dates, Disposal records]
      risk: old or failing equipment causing a breach or outage
      remedy: Maintain equipment, and replace and securely dispose of it before support ends.
      steps:
        - Add warranty and end-of-support dates to the hardware inventory.
        - Plan servicing and replacement, starting with the riskiest devices.
        - Keep a record of each repair, replacement and disposal.
      request: Send your hardware replacement plan or end-of-support dates, and the records of any recent repair or disposal.
    - id: "PR.PS-04"
      title: Log generation
      weight: 8
      topic: logging
      owner: Head of IT
      asks: Systems produce logs of what matters for security, and the logs are there for the people and tools that monitor them.
      points:
        - Systems, applications and cloud services log security events, such as sign-ins, administrator actions and changes to settings.
        - Log entries show who did what and when, with reliable timestamps.
        - Logs are delivered to where monitoring can use them, such as a central log service.
        - Logs are protected from tampering and kept long enough to be useful.
      documents: [Logging and monitoring policy]
      records: [List of log sources, Audit log and retention settings, Sample log entries]
      risk: attacks leaving no trace to detect or investigate
      remedy: Turn on security logging in all important systems and collect the logs for monitoring.
      steps:
        - Decide which events each system must log and how long logs are kept.
        - Turn on the logs and forward them to a protected central store.
        - Confirm that each source is arriving and record the check.
      request: Send the list of systems that produce security logs, your log retention settings and a short sample with sensitive values removed.
    - id: "PR.PS-05"
      title: Prevention of unauthorized software
      weight: 6
      topic: devices
      owner: Head of IT
      asks: Software that the organization has not allowed is stopped from being installed or run.
      points:
        - The organization defines which software or software sources are allowed, and how to ask for more.
        - Installing other software is blocked, for example by removing local administrator rights or using a managed app store.
        - Unapproved or malicious programs are stopped from running, for example by allowlisting or endpoint protection.
      documents: [Software installation policy, Approved software list]
      records: [Application control or MDM settings, Report of blocked software, Approved software requests]
      risk: malware or risky programs running on company systems
      remedy: Define what software is allowed and technically block the rest.
      steps:
        - Publish a list of approved software and a way to request additions.
        - Restrict installation rights and turn on application control.
        - Confirm that an unapproved program is blocked and keep the result.
      request: Send your approved software list and the settings that stop other software from being installed or run.
    - id: "PR.PS-06"
      title: Secure software development
      weight: 7
      topic: development
      owner: Head of engineering
      asks: Where the organization builds software, security is part of each stage of the work, and it checks that these practices are working.
      points:
        - Security requirements and secure coding rules guide design and development.
        - Code is reviewed and security tested before release, for example through pull requests, static analysis and dependency scanning.
        - Source code, secrets and the build pipeline can be reached and changed only by authorized people.
        - The organization tracks whether the practices are followed and how well they work, such as the time taken to fix security defects.
      documents: [Secure development policy, Secure coding standard]
      records: [Reviewed pull requests, Pipeline security scan results, Report on security defects and their fix times]
      risk: releasing software with avoidable flaws or tampered code
      remedy: Build security review and testing into development and track the results.
      steps:
        - Write short rules for secure design and coding.
        - Protect the main branch and require review and automated security checks before merging.
        - Review the findings and fix times on a schedule, and keep the notes.
      request: Send your secure development rules, two recent pull requests with their reviews and scans, and any measures that you track. Tell us if you develop no software.

- group: "Protect: Technology infrastructure resilience"
  requirements:
    - id: "PR.IR-01"
      title: Network protection and segmentation
      weight: 8
      topic: network
      owner: Head of IT
      asks: Networks and cloud environments are closed to people, devices and traffic that have no business there.
      points:
        - Firewalls or security groups allow only the traffic that is needed and deny the rest.
        - Networks and environments of different trust are separated, such as production, development, office and guest.
        - Remote and wireless connections are limited to authorized users and devices, for example through a VPN or zero trust gateway.
      documents: [Network security policy, Network segmentation design]
      records: [Firewall or security group rules, Remote access and Wi-Fi settings, Latest firewall rule review]
      risk: intruders getting into the network and moving freely through it
      remedy: Deny network access by default and separate environments by trust.
      steps:
        - Close ports and services that do not need to be exposed.
        - Separate production from other networks and secure remote and wireless access.
        - Review the firewall rules and record the result.
      request: Send your firewall or security group rules, and show how production is separated and how remote access is controlled.
    - id: "PR.IR-02"
      title: Protection from environmental threats
      weight: 4
      topic: premises
      owner: Office or facilities manager
      asks: Equipment is shielded from fire, water, heat, power problems and similar hazards, wherever it is housed.
      points:
        - The hazards at each site that houses equipment are known, such as fire, flood, storm and overheating.
        - Protection fits those hazards and is kept working, such as smoke detectors, extinguishers, cooling and surge protection.
        - Providers that host the organization's systems are confirmed to have such protection.
      documents: [Physical and environmental security policy]
      records: ["Inspection records for fire, cooling and power equipment", Hosting provider's assurance report]
      risk: fire, water, heat or power faults destroying equipment
      remedy: Protect equipment from the hazards of its location and confirm that hosting providers do the same.
      steps:
        - List where equipment is housed and the hazards at each place.
        - Put missing protection in place and obtain your providers' reports.
        - Inspect the protection and keep the records.
      request: Send the inspection records for fire, cooling and power protection where you keep equipment, or your hosting provider's report that covers them.
    - id: "PR.IR-03"
      title: Resilience and redundancy
      weight: 6
      topic: continuity
      owner: Head of IT
      asks: Systems are built to stay as available as the business needs, both day to day and when something fails or is attacked.
      points:
        - The design of each critical system follows from its availability and recovery targets.
        - Single points of failure are removed where the targets demand it, for example by replication, load balancing, multiple zones or spare links and power.
        - Failover or fallback arrangements are shown to work.
      documents: [Resilience or high availability design, Disaster recovery plan]
      records: [Redundancy and failover settings, Failover test results, Uptime reports]
      risk: one failure taking down a critical service
      remedy: Add the redundancy that critical systems need to meet their availability targets.
      steps:
        - Compare each critical system's design with its targets and find single points of failure.
        - Add redundancy or a fallback where it falls short.
        - Test failover and record the result.
      request: Send the design or settings that show redundancy in your critical systems, their availability targets and the result of any failover test.
    - id: "PR.IR-04"
      title: Capacity management
      weight: 4
      topic: operations
      owner: Operations lead
      asks: Systems have enough computing power, storage, bandwidth and other resources to stay available.
      points:
        - Use of processing, memory, storage and bandwidth is monitored against thresholds.
        - Future demand is estimated, and capacity is added or scales automatically before it runs short.
      documents: [Capacity management procedure]
      records: [Capacity dashboards and alerts, Autoscaling settings or a capacity forecast]
      risk: services failing because they run out of resources
      remedy: Monitor resource use and add capacity ahead of demand.
      steps:
        - Set alerts on resource use and cloud quotas for critical systems.
        - Review the trends against expected growth and record what you will scale.
      request: Send a view of your capacity monitoring and alerts, and your autoscaling settings or latest capacity forecast.

- group: "Detect: Continuous monitoring"
  requirements:
    - id: "DE.CM-01"
      title: Network monitoring
      weight: 7
      topic: logging
      owner: Security lead
      asks: The organization watches its networks and the services that run them for signs of attack or misuse.
      points:
        - Network traffic is monitored for suspicious activity, for example through intrusion detection, firewall logs or cloud flow logs.
        - Network services, such as DNS, VPN and Wi-Fi, are included in the monitoring.
        - Unknown devices, unexpected connections and unusual traffic are flagged.
      documents: [Logging and monitoring policy, Network monitoring coverage list]
      records: [Network detection rules or settings, Recent network alerts]
      risk: hostile network traffic going unnoticed
      remedy: Monitor office and cloud networks for suspicious traffic and unknown devices.
      steps:
        - Turn on the threat detection in your firewalls and cloud networks.
        - Set alerts for unusual connections, DNS activity and new devices.
        - Check that the alerts fire and keep an example.
      request: Send the settings of your network monitoring or intrusion detection, what it covers and a recent alert.
    - id: "DE.CM-02"
      title: Physical environment monitoring
      weight: 3
      topic: premises
      owner: Office or facilities manager
      asks: Places that hold the organization's equipment and information are watched for break-ins, tampering and other signs of trouble.
      points:
        - Premises are monitored in a way that fits the risk, such as by alarms, cameras, sensors or guards.
        - Door and visitor records are checked for unusual activity, such as entry out of hours or repeated failed attempts.
        - Locks, doors and equipment are checked for signs of tampering.
      documents: [Physical security policy, Premises monitoring procedure]
      records: [Alarm or camera records, Review of door entry logs, Landlord's or hosting provider's monitoring report]
      risk: a break-in or tampering going undetected
      remedy: Monitor the places that hold important assets and look into anything unusual.
      steps:
        - Decide which areas need alarms or cameras, and confirm what your landlord or host provides.
        - Review entry records and inspect for tampering on a schedule, and log each check.
      request: Send a description of the alarms, cameras or other monitoring at your premises and a recent review of entry records, or your provider's equivalent.
    - id: "DE.CM-03"
      title: User activity monitoring
      weight: 6
      topic: logging
      owner: Security lead
      asks: The way staff and their accounts use technology is watched for signs of misuse or takeover.
      points:
        - Sign-in activity is monitored for anomalies, such as repeated failures or unusual locations.
        - Use of systems and data is monitored for risky behaviour, such as mass downloads or unexpected administrator actions.
      documents: [Logging and monitoring policy, Monitoring notice in the acceptable use policy]
      records: [Alert rules for user activity, Recent sign-in or activity alerts]
      risk: insider misuse or a hijacked account going unnoticed
      remedy: Alert on unusual sign-ins and risky user activity, within what privacy and employment law allow.
      steps:
        - Decide which activity to monitor and tell staff about it.
        - Turn on alerts in your identity provider, email and file sharing.
        - Review the alerts and keep a record of doing so.
      request: Send the rules that flag unusual sign-ins or user activity, and one recent alert with personal details removed.
    - id: "DE.CM-06"
      title: Service provider activity monitoring
      weight: 5
      topic: logging
      owner: Security lead
      asks: The organization watches what outside providers do in its systems, and how their services behave, for signs of trouble.
      points:
        - What providers do in the organization's systems, such as in a support session, is monitored for unexpected activity.
        - Cloud and other outside services are watched for abnormal behaviour, through their audit logs, security alerts and status notices.
      documents: [Logging and monitoring policy, Third-party access procedure]
      records: [Review of a provider's sessions or account activity, Alerts from cloud or SaaS providers]
      risk: an attack arriving unseen through a provider's access or service
      remedy: Monitor providers' access to your systems and the behaviour of the services that they run for you.
      steps:
        - List the providers and integrations that can reach your systems or data.
        - Turn on logs and alerts for their activity, and subscribe to their security notices.
        - Review the activity and record anything unexpected.
      request: Send a recent log or review of what an outside provider did in your systems, and an example of the alerts that you get about your cloud services.
    - id: "DE.CM-09"
      title: Endpoint and workload monitoring
      weight: 8
      topic: logging
      owner: Security lead
      asks: Computers, applications, cloud workloads and the data on them are watched for malware, tampering and other signs of attack.
      points:
        - Laptops and servers are monitored for malware and suspicious behaviour, for example by EDR or antivirus.
        - Applications, containers and cloud workloads are monitored for abnormal activity while they run.
        - Messages and files that pass through company systems are screened for attacks and leaks, for example by email security or DLP alerts.
        - Unexpected changes to important files, software or security settings are detected.
      documents: [Logging and monitoring policy, Endpoint protection standard]
      records: [EDR or antivirus coverage report, Workload and email detection settings, Recent endpoint or workload alerts]
      risk: malware or intruders operating unnoticed on computers and servers
      remedy: Run threat detection on all computers, workloads and email, and check its coverage.
      steps:
        - Deploy endpoint detection to laptops and servers.
        - Turn on detection for cloud workloads, email and changes to important files.
        - Compare coverage with the asset inventory and record the gaps closed.
      request: Send a report of which devices and workloads have threat detection running, and one or two recent alerts.

- group: "Detect: Adverse event analysis"
  requirements:
    - id: "DE.AE-02"
      title: Event analysis
      weight: 7
      topic: logging
      owner: Security lead
      asks: Alerts and suspicious events are looked into, to work out what is really going on.
      points:
        - A named person or service examines security alerts and suspicious log entries.
        - The analysis establishes what activity lies behind the event and whether it is harmless or hostile.
        - The conclusion is noted with the alert.
      documents: [Alert investigation procedure]
      records: [Investigated alerts with notes, Log review records]
      risk: real attacks being lost among alerts that nobody examines
      remedy: Have someone investigate each significant alert and note what it turned out to be.
      steps:
        - Name who examines alerts and write the questions that they should answer.
        - Work through the open alerts and record a conclusion for each.
      request: Send two or three recent security alerts with the notes of how each was investigated.
    - id: "DE.AE-03"
      title: Event correlation
      weight: 5
      topic: logging
      owner: Security lead
      asks: Information from different systems is brought together, so that related events are seen as one story.
      points:
        - Logs and alerts from several sources, such as identity, endpoint, network and cloud, can be searched together, for example in a SIEM.
        - Related events are linked by user, device, address or time, through rules or by hand.
      documents: [Logging and monitoring policy, Description of log sources and correlation rules]
      records: [Correlation rules or saved searches, Investigation that drew on several sources]
      risk: missing an attack whose signs are spread across systems
      remedy: Bring your main logs together and look for patterns across them.
      steps:
        - Connect the main log sources to one searchable tool.
        - Add a few rules or searches that link events across sources, and keep an example result.
      request: Send the list of sources that feed your SIEM or log tool, and an alert or investigation that combined more than one.
    - id: "DE.AE-04"
      title: Event impact and scope
      weight: 5
      topic: incidents
      owner: Security lead
      asks: When something suspicious happens, the organization makes an early estimate of how far it reaches and how much harm it could do.
      points:
        - The systems, accounts and data touched by a suspicious event are identified.
        - The likely effect on the business is estimated and noted, to guide what happens next.
      documents: [Alert investigation procedure, Impact rating guide]
      records: [Event tickets showing estimated scope and impact]
      risk: dismissing a serious event as a minor one
      remedy: Estimate the reach and likely harm of each significant event while investigating it.
      steps:
        - Add questions on affected assets and business impact to the alert ticket.
        - Answer them for the next significant event or an exercise, and keep the ticket.
      request: Send the record of a recent security event or exercise that shows what you judged to be affected and how serious you thought it was.
    - id: "DE.AE-06"
      title: Alert routing and distribution
      weight: 6
      topic: logging
      owner: Security lead
      asks: Alerts and findings about suspicious events reach the people and tools that are meant to act on them.
      points:
        - Alerts are sent to named responders through a channel that they watch, such as paging, chat or email.
        - Event details are passed to the tools used to act on them, such as a ticket queue.
        - Authorized responders can get at the logs and analysis behind an alert when they need them.
      documents: [Alert routing or on-call procedure]
      records: [Notification settings and on-call rota, Ticket raised from an alert]
      risk: alerts going to a place where nobody sees them
      remedy: Route each type of alert to a named responder and into your ticketing tool.
      steps:
        - Decide who receives each type of alert, including cover for absence.
        - Set up the routing and give responders access to the logs.
        - Send a test alert and record that it arrived.
      request: Send the settings that show where security alerts go and who receives them, and one alert as it was delivered.
    - id: "DE.AE-07"
      title: Threat intelligence and context in analysis
      weight: 3
      topic: logging
      owner: Security lead
      asks: Events are judged in the light of what is known about current threats and about the organization's own systems.
      points:
        - Threat intelligence, such as known malicious addresses, file hashes and attacker techniques, is used in detection tools and investigations.
        - Context, such as an asset's importance, its known vulnerabilities and the user's role, is considered when an alert is analysed.
      documents: [Alert investigation procedure, Threat intelligence procedure]
      records: [Threat feed settings in detection tools, Investigation notes that use intelligence or asset context]
      risk: misreading an alert for lack of background knowledge
      remedy: Use threat intelligence and asset information when analysing alerts.
      steps:
        - Turn on the threat feeds in your detection tools and give responders the asset and vulnerability lists.
        - Add a lookup step to investigations and note its result in each ticket.
      request: Send the settings that show threat intelligence feeding your detection tools, or an investigation in which you used it or other background information.
    - id: "DE.AE-08"
      title: Incident declaration
      weight: 7
      topic: incidents
      owner: Security lead
      asks: The organization has criteria for when an event counts as an incident, and declares one when they are met.
      points:
        - Written criteria say what turns a security event into an incident.
        - It is clear who may declare an incident.
        - Events are compared with the criteria, and an incident is declared and logged when they are met.
      documents: [Incident declaration criteria, Incident response plan]
      records: [Incident log showing when and by whom each was declared, Event assessed and closed as not an incident]
      risk: responding late because nobody calls an event an incident
      remedy: Define what counts as an incident and who declares one.
      steps:
        - Write the criteria, with examples, and name who applies them.
        - Apply them to recent events and record each decision.
      request: Send your definition of a security incident and the record of the last time that one was declared, in real life or in an exercise.

- group: "Respond: Incident management"
  requirements:
    - id: "RS.MA-01"
      title: Incident response plan execution
      weight: 8
      topic: incidents
      owner: Security lead
      asks: When an incident has been declared, the organization follows its response plan and works with the outside parties that it needs.
      points:
        - Declaring an incident sets the response plan in motion, and someone is put in charge.
        - Responders follow the plan's steps and playbooks.
        - Outside parties with a part to play, such as a hosting provider, response firm or insurer, are brought in and coordinated.
      documents: [Incident response plan, Incident playbooks]
      records: [Incident or exercise record showing the plan followed, Messages with outside responders]
      risk: a slow, confused response that makes the damage worse
      remedy: Run each declared incident by the plan, under one lead, with outside help where needed.
      steps:
        - Turn the plan's first steps into a checklist that names a lead and whom to call.
        - Use it in the next incident or a tabletop exercise, and keep the timeline.
      request: Send the record of a recent incident, showing who led it, the steps followed and any outside help. If you have had none, send an exercise record.
    - id: "RS.MA-02"
      title: Incident triage and validation
      weight: 6
      topic: incidents
      owner: Security lead
      asks: Each report of a possible incident gets a prompt first look, to confirm that it is real and see how urgent it is.
      points:
        - Reports from staff, customers, suppliers and tools are logged and given a first review.
        - The review confirms whether the report is a genuine security matter that needs a response, or a false alarm or duplicate.
        - Confirmed reports get an initial severity and are passed to a responder.
      documents: [Incident triage procedure]
      records: [Incident report queue with triage outcomes and times]
      risk: genuine reports waiting while false alarms take up time
      remedy: Give every incident report a prompt first review and record the outcome.
      steps:
        - Send all reports to one queue and name who checks it.
        - Write a short triage checklist with a target time.
        - Record the outcome of triage on each report.
      request: Send your triage steps and a few recent incident reports with their outcomes, including a false alarm if you have one.
    - id: "RS.MA-03"
      title: Incident categorization and prioritization
      weight: 5
      topic: incidents
      owner: Security lead
      asks: Incidents are sorted by type and ranked, so that the most serious are handled first.
      points:
        - Each incident is assigned a type, such as phishing, malware, a lost device or leaked data.
        - Each incident is given a priority or severity level by how much harm it can do and how soon.
        - The priority decides the order and speed of the response.
      documents: [Incident classification and severity matrix]
      records: [Incident log with categories and priorities]
      risk: serious incidents waiting behind minor ones
      remedy: Define incident types and severity levels and apply them to every incident.
      steps:
        - Write a short list of types and three or four severity levels with response targets.
        - Record a type and a level for each incident in the log.
      request: Send your incident categories and severity levels, and your incident log showing them in use.
    - id: "RS.MA-04"
      title: Incident escalation
      weight: 6
      topic: incidents
      owner: Security lead
      asks: When an incident needs more help or a more senior decision, it gets it.
      points:
        - Triggers and contacts are set for bringing in more responders or specialists and for raising an incident to senior management.
        - Open incidents are tracked, so that those that worsen or stall are noticed.
        - Incidents that meet a trigger are escalated, and the escalation is noted.
      documents: [Escalation matrix and contact list]
      records: [Incident or exercise record showing an escalation]
      risk: an incident outgrowing its responders before leaders hear of it
      remedy: Set clear triggers and contacts for escalating incidents and use them.
      steps:
        - Define when and to whom incidents are escalated, including out of hours.
        - Try the escalation path in an exercise and record the times.
      request: Send your escalation rules and contacts, and a record of an incident or exercise in which they were used.
    - id: "RS.MA-05"
      title: Criteria for starting recovery
      weight: 4
      topic: incidents
      owner: Security lead
      asks: The organization uses set criteria to decide when to move from fighting an incident to restoring service.
      points:
        - Criteria say when recovery may begin, such as the threat being contained and evidence saved.
        - Each incident is compared with the criteria before recovery starts, and the decision is noted.
      documents: [Criteria for starting recovery, Incident response plan]
      records: [Recorded decision to start recovery]
      risk: restoring too early and being attacked again, or restoring too late
      remedy: Define when recovery may start and check those conditions in each incident.
      steps:
        - Add the conditions for starting recovery, and who decides, to the incident plan.
        - Apply them in the next incident or exercise and record the decision.
      request: Send your criteria for starting recovery and a record of that decision from an incident or exercise.

- group: "Respond: Incident analysis"
  requirements:
    - id: "RS.AN-03"
      title: Incident and root cause analysis
      weight: 7
      topic: incidents
      owner: Security lead
      asks: The organization investigates an incident to learn what happened and why it was possible.
      points:
        - A timeline shows how the incident began, what happened next and what was affected.
        - The underlying root cause is identified, beyond the immediate trigger.
        - The findings are written down.
      documents: [Incident investigation procedure, Root cause analysis template]
      records: [Incident timeline, Root cause analysis or postmortem]
      risk: incidents recurring because their real cause was never found
      remedy: Build a timeline and find the root cause of each significant incident.
      steps:
        - Adopt a template covering the timeline, the way in and the underlying causes.
        - Complete it for the last significant incident or an exercise, and file it.
      request: Send the timeline and root cause analysis of a recent incident, or of an exercise if you have had none.
    - id: "RS.AN-06"
      title: Investigation records
      weight: 4
      topic: incidents
      owner: Security lead
      asks: Investigators keep a record of what they do, and that record can be trusted later.
      points:
        - Each action in an investigation is logged with who took it and when.
        - The log is protected from alteration or deletion, and shows who wrote each entry.
      documents: [Incident investigation procedure, Investigation log template]
      records: [Action log from an incident or exercise, Access and edit history settings of the incident log]
      risk: being unable to show what responders did and when
      remedy: Log every investigative action in a place where entries cannot be silently changed.
      steps:
        - Choose a restricted tool that keeps authors, times and edit history.
        - Have responders log their actions in the next incident or exercise, and keep the log.
      request: Send the log of actions from one investigation or exercise, and show who can edit it and how changes are tracked.
    - id: "RS.AN-07"
      title: Evidence collection and preservation
      weight: 5
      topic: incidents
      owner: Security lead
      asks: Evidence of an incident is gathered and kept so that its origin is known and it can be shown to be unaltered.
      points:
        - Evidence such as logs, disk snapshots, memory and emails is collected before it is lost or overwritten.
        - The source, time and collector of each item are recorded, with a chain of custody where needed.
        - Evidence is stored with restricted access and protected from change, for example by hashes or read-only storage.
      documents: [Evidence handling procedure, Chain of custody form]
      records: [Evidence list from an incident or exercise, Hashes or custody records]
      risk: evidence being lost or too doubtful to rely on
      remedy: Collect incident evidence early and store it unaltered with a record of its origin.
      steps:
        - Write what to collect from each main system and how.
        - Set up restricted, read-only storage for evidence.
        - Practise a collection and keep the custody record.
      request: Send your evidence handling procedure and the list of evidence or custody record from one incident or exercise. Do not send the evidence itself.
    - id: "RS.AN-08"
      title: Incident magnitude
      weight: 6
      topic: incidents
      owner: Security lead
      asks: The organization works out how big an incident is, then checks that estimate against evidence.
      points:
        - The extent of an incident is estimated in terms of the systems, data and people affected and the loss caused.
        - The estimate is tested against evidence, for example by looking for indicators of compromise in systems and accounts thought to be untouched.
        - The estimate is corrected as new facts emerge.
      documents: [Incident investigation procedure]
      records: [Incident report with confirmed extent, Results of compromise checks on other systems]
      risk: underestimating an incident and leaving part of it undiscovered
      remedy: Estimate the size of each incident and confirm it by checking other systems.
      steps:
        - Add a step to search other systems and accounts for the same signs of attack.
        - Record the first estimate, the checks made and the confirmed extent in the incident report.
      request: Send an incident or exercise report that shows how much was affected and how you confirmed that it went no further.

- group: "Respond: Incident response reporting and communication"
  requirements:
    - id: "RS.CO-02"
      title: Incident notification
      weight: 8
      topic: incidents
      owner: Legal or compliance lead
      asks: Those who must be told of an incident, inside and outside the organization, are told in time.
      points:
        - It is known who must be notified of which incidents and by when, under law, contract and policy.
        - Management and affected staff are told of incidents.
        - Affected customers, individuals, partners, regulators and law enforcement are notified where required, within the deadlines that apply.
        - Notifications, and decisions not to notify, are recorded.
      documents: [Breach notification procedure, "Notification contacts, deadlines and templates"]
      records: [Notifications sent, Recorded decision on whether to notify]
      risk: penalties and lost trust from late or missing breach notices
      remedy: Work out whom you must notify and by when, and prepare the notices in advance.
      steps:
        - List notification duties and deadlines from laws, contracts and insurance.
        - Prepare templates and name who approves and sends them.
        - Use them in an incident or exercise and keep the record.
      request: Send your breach notification procedure with its contacts and deadlines, and any notice that you have sent, with personal details removed.
    - id: "RS.CO-03"
      title: Incident information sharing
      weight: 4
      topic: incidents
      owner: Security lead
      asks: During a response, useful information is passed to the people and outside bodies that the organization has chosen to share it with.
      points:
        - The plan says who gets which information during an incident, such as leadership, providers or an industry sharing group.
        - Status updates and technical details, such as indicators of compromise, are shared with them as the response goes on.
        - Information is shared over secure channels and within agreed limits, with sensitive details removed where needed.
      documents: [Incident communication plan, Information sharing agreements]
      records: [Status updates from an incident or exercise, Record of details shared with an outside party]
      risk: people lacking facts that they need, or sensitive details leaking
      remedy: Decide what is shared with whom during an incident, and by which secure channel.
      steps:
        - List the recipients, what each may receive and who approves it.
        - Choose a channel that works even if email is compromised.
        - Keep copies of what is shared in the next incident or exercise.
      request: Send your rules for sharing information during an incident, and an example of an update given to leadership or an outside party.

- group: "Respond: Incident mitigation"
  requirements:
    - id: "RS.MI-01"
      title: Incident containment
      weight: 9
      topic: incidents
      owner: Security lead
      asks: The organization acts quickly to stop an incident from spreading or doing more harm.
      points:
        - Containment steps are set out for likely incidents, such as isolating a device, disabling an account or blocking traffic.
        - Responders or automated tools have the access and authority to take those steps at once.
        - Containment actions are carried out, checked for effect and noted in the incident record.
      documents: [Containment steps in incident playbooks]
      records: [Incident or exercise record with containment actions and times, Automatic isolation or quarantine settings]
      risk: one compromised device or account growing into a major breach
      remedy: Prepare containment steps for likely incidents and authorize responders to take them at once.
      steps:
        - Write the steps for a compromised account, an infected laptop and a breached server.
        - Give responders the access and advance approval that they need.
        - Practise one containment and record how long it took.
      request: Send your containment playbooks and a record of how an incident, real or practised, was contained.
    - id: "RS.MI-02"
      title: Incident eradication
      weight: 8
      topic: incidents
      owner: Security lead
      asks: The organization removes the attacker, and whatever was left behind, from its systems.
      points:
        - Malware, back doors and accounts made by the attacker are removed, or the affected systems are rebuilt.
        - Exposed passwords, keys and tokens are replaced, and the weakness that was exploited is closed.
        - Checks confirm that the threat has gone.
      documents: [Eradication steps in incident playbooks]
      records: [Incident or exercise record with clean-up actions, Scan results after clean-up]
      risk: an attacker keeping a foothold and coming back
      remedy: Remove every trace of the attack, close the way in and confirm that it worked.
      steps:
        - Add steps for clean-up, rebuilding, rotating credentials and patching to each playbook.
        - Follow them in the next incident or exercise and record the final check.
      request: Send your steps for removing a threat, and the record of an incident or exercise showing what was removed and how you confirmed it.

- group: "Recover: Incident recovery plan execution"
  requirements:
    - id: "RC.RP-01"
      title: Recovery plan execution
      weight: 7
      topic: continuity
      owner: Head of IT
      asks: When incident responders call for recovery, the organization carries it out according to its plan.
      points:
        - The recovery procedures are started when the incident response hands over to them.
        - The people doing the recovery know their tasks and have the plan and the authority that they need.
        - Recovery follows the plan, and any departures from it are noted.
      documents: [Incident response plan with recovery steps, Disaster recovery plan]
      records: [Recovery log from an incident or exercise]
      risk: a long outage because recovery is improvised
      remedy: Link recovery procedures to incident response and follow them when called on.
      steps:
        - Write how recovery is started, who leads it and which runbooks apply.
        - Brief the people involved.
        - Run the procedures in an exercise or real incident and keep the log.
      request: Send your recovery procedures and the log of the last time that they were used, in an incident or an exercise.
    - id: "RC.RP-02"
      title: Selection and prioritization of recovery actions
      weight: 6
      topic: continuity
      owner: Head of IT
      asks: The organization decides what to recover, how and in what order for the incident at hand, and then does it.
      points:
        - A way to recover is chosen for each affected system, such as restoring, rebuilding or failing over, and the extent of the work is defined.
        - Recovery tasks are ordered by business priority and by what depends on what.
        - The tasks are carried out, and are adjusted when the situation changes.
      documents: [Disaster recovery plan with restoration order, Recovery runbooks]
      records: [Prioritized recovery task list from an incident or exercise]
      risk: restoring minor systems while critical ones stay down
      remedy: Choose and order recovery tasks by business priority and track them until done.
      steps:
        - Agree a default order of restoration and the options for each critical system.
        - Build a task list from it in the next incident or exercise and record its completion.
      request: Send your order of priority for restoring systems, and the task list from a recent recovery or exercise.
    - id: "RC.RP-03"
      title: Backup integrity check before restoration
      weight: 6
      topic: backups
      owner: Head of IT
      asks: Before restoring from a backup, image or other saved copy, the organization checks that it is intact and clean.
      points:
        - Backups, system images and build scripts are checked for corruption or tampering before they are used to recover.
        - Backups are checked for malware and signs of the attack, and a restore point known to be clean is chosen.
      documents: [Restore procedure with checks before use]
      records: [Checksum or scan results from before a restore, Recorded choice of restore point]
      risk: restoring corrupt data or putting the attacker's tools back
      remedy: Check each backup or image for damage and compromise before restoring from it.
      steps:
        - Add integrity checks, a malware scan and the choice of restore point to the restore procedure.
        - Run the checks in an isolated environment at the next restore and keep the results.
      request: Send the steps that you take to check a backup before restoring from it, and the results from a real or practice restore.
    - id: "RC.RP-04"
      title: Post-incident operational norms
      weight: 3
      topic: continuity
      owner: Operations lead
      asks: After an incident, the organization decides what normal operation should now look like, weighing its essential work against the security risks.
      points:
        - Business and system owners agree which essential services must run after the incident and at what level.
        - What the incident showed about risk shapes the new way of operating, such as extra monitoring, tighter access or features left off.
        - The way of operating agreed after the incident is noted, including which are temporary.
      documents: [Business continuity plan, Post-incident operations checklist]
      records: [Recorded decision on how to operate after an incident or exercise]
      risk: slipping back into the conditions that allowed the incident
      remedy: Agree how the business will run after an incident, given its essential services and the remaining risk.
      steps:
        - Add a step to the recovery plan for agreeing service levels and extra safeguards.
        - Record that decision in the next incident or exercise, with end dates for temporary measures.
      request: Send the part of your plan on returning to normal operation, and any record of the service levels and safeguards agreed after an incident or exercise.
    - id: "RC.RP-05"
      title: Verification of restored systems
      weight: 6
      topic: continuity
      owner: Head of IT
      asks: Recovered systems and data are checked to be sound, brought back into service and confirmed to be working normally.
      points:
        - Restored systems are checked for signs of compromise, and for the original weakness, before they go live.
        - Restored data is checked to be complete and correct.
        - Services are returned to use, and their owners confirm by tests or monitoring that they work normally.
      documents: [Return to service checklist, Recovery runbooks]
      records: [Test results after restoration, Owner's sign-off of return to service]
      risk: putting systems back into use while still broken or compromised
      remedy: Check the security, data and function of restored systems before confirming that they are back.
      steps:
        - Write the checks that each critical system must pass after restoration.
        - Run them at the next recovery or exercise and keep the owner's sign-off.
      request: Send your checklist for returning a system to service, and a completed one from a recovery or exercise.
    - id: "RC.RP-06"
      title: Closure of incident recovery
      weight: 4
      topic: incidents
      owner: Security lead
      asks: Recovery is formally ended when set conditions are met, and the record of the incident is finished.
      points:
        - Criteria say when recovery is complete and who may declare it.
        - The end of recovery is declared against those criteria and dated.
        - The incident record is completed, for example by a final report on what happened, what was done and what was learned.
      documents: [Incident closure criteria, Incident report template]
      records: [Closed incident with sign-off, Final incident report]
      risk: incidents fading out with work and records left unfinished
      remedy: Close each recovery against set criteria and finish the incident report.
      steps:
        - Define the conditions for closure and who signs it off.
        - Close the last incident or exercise against them and file the final report.
      request: Send your criteria for ending recovery, and the final report and sign-off for a recent incident or exercise.

- group: "Recover: Incident recovery communication"
  requirements:
    - id: "RC.CO-03"
      title: Recovery progress updates to stakeholders
      weight: 5
      topic: incidents
      owner: Operations lead
      asks: The people who need to know, inside and outside the organization, are kept informed of how recovery is going.
      points:
        - The plan names who gets recovery updates, such as leadership, staff, affected customers and key suppliers, and who sends them.
        - Updates say what has been restored, what is still down and what comes next.
        - Updates are given at the times and by the channels that the plan or contracts call for.
      documents: [Incident communication plan, Recovery update template]
      records: [Recovery updates sent during an incident or exercise]
      risk: customers and staff being left guessing when service will return
      remedy: Send regular progress updates to named audiences throughout recovery.
      steps:
        - List the audiences, channels and timing, including any promised in contracts.
        - Prepare a short template for updates.
        - Use it in the next incident or exercise and keep the messages.
      request: Send your plan for keeping people informed during recovery, and examples of updates from an incident or exercise.
    - id: "RC.CO-04"
      title: Public recovery updates
      weight: 4
      topic: incidents
      owner: Top management
      asks: What the organization says in public about recovering from an incident is approved first and goes out through agreed channels.
      points:
        - A named spokesperson and agreed channels, such as a status page, website or press statement, are used for public updates.
        - The wording of public statements is checked and approved before release.
        - Public updates explain accurately what is being done to recover, without giving away sensitive details.
      documents: [Crisis communication plan, Public statement templates]
      records: [Status page posts or public statements, Approval of a statement before release]
      risk: inaccurate or conflicting public statements damaging trust
      remedy: Decide who speaks in public about recovery, through which channels and with whose approval.
      steps:
        - Name a spokesperson, an approver and the channels to use.
        - Draft holding statements and templates for updates.
        - Rehearse a public update and keep the approved text.
      request: Send your rules for public statements about incidents, and any status page post or statement that you have issued, with its approval.
