# The built-in sample catalog. It is written for Attesta and is not the SCF.
notice: >-
  This sample catalog is Attesta's own writing. It is not the SCF, and its frameworks are fictional.

# Each domain gives the maturity criteria of its controls, for levels 0 to 5.
domains:
  - name: Governance
    maturity:
      - Nobody sets or checks security direction.
      - Leaders discuss security when something prompts it.
      - Direction, roles and methods are written down and approved.
      - Dated records show the written cycle was followed in the period.
      - Leaders track security objectives against measured targets.
      - Trends in those measures are shown to change plans and budgets.
    controls:
      - id: S1.1
        title: Information security policy
        weight: 9
        description: >-
          Leadership approves an information security policy, shares it with all staff and reviews
          it every year.
        question: Is there an approved security policy that was reviewed in the last year?
        methods: A short policy with an owner and approval date; yearly acknowledgement by staff.
        evidence: [DOC1]
      - id: S1.2
        title: Security roles
        weight: 8
        description: >-
          One senior role is accountable for information security, and other security
          responsibilities are assigned to named roles.
        question: Who is accountable for security, and who does the rest?
        methods: A table of responsibilities in the policy; security duties in job descriptions.
        evidence: [DOC1]
      - id: S1.3
        title: Management review
        weight: 7
        description: >-
          Leadership meets at planned intervals to review security objectives, incidents and open
          risks, and records its decisions.
        question: When did leadership last review security, and what did it decide?
        methods: A standing agenda; minutes with actions and owners.
        evidence: [DOC2]
      - id: S1.4
        title: Risk assessment
        weight: 9
        description: >-
          Security risks are assessed at least yearly, rated by likelihood and impact, and given an
          owner and a treatment in a risk register.
        question: Are risks assessed regularly, and does each have an owner?
        methods: A yearly risk workshop; a risk register.
        evidence: [DOC3]
      - id: S1.5
        title: Internal audit
        weight: 6
        description: >-
          An impartial auditor samples the controls under an audit programme and reports
          nonconformities.
        question: Has an impartial auditor examined the controls?
        methods: An audit programme; a contracted auditor.
        evidence: [DOC4]

  - name: People
    maturity:
      - Nothing is asked of staff about security.
      - Managers pass on expectations by word of mouth.
      - Expectations of staff are written down and approved.
      - Records show that they were applied to staff in the period.
      - Completion and behaviour are measured against targets.
      - Those measures are shown to reshape hiring and training.
    controls:
      - id: S2.1
        title: Background checks
        weight: 6
        description: >-
          The identity, right to work and references of each candidate are checked before employment
          starts.
        question: Are new hires screened before they get access?
        methods: A screening step in the hiring checklist.
        evidence: [DOC5]
      - id: S2.2
        title: Confidentiality agreements
        weight: 6
        description: >-
          Employees sign a confidentiality agreement that continues to bind them after they leave.
        question: Has everyone signed a confidentiality agreement?
        methods: A clause in the employment contract.
        evidence: [DOC5]
      - id: S2.3
        title: Security awareness training
        weight: 8
        description: >-
          All staff complete security awareness training, including phishing, when they join and
          every year.
        question: Did all staff complete training in the last year?
        methods: An online course with a completion report; phishing simulations.
        evidence: [DOC6]
      - id: S2.4
        title: Remote work
        weight: 6
        description: >-
          Staff who work from home or in public places follow rules that protect screens, devices
          and network connections.
        question: What must staff do when they work remotely?
        methods: A remote work policy; automatic screen locks.
        evidence: [DOC1]

  - name: Access
    maturity:
      - Anyone can obtain and keep access.
      - Administrators grant and remove access on request, with no rule.
      - Rules for access are written down and approved.
      - Records show that the rules were applied in the period.
      - Exceptions and removal times are measured against targets.
      - Those measures are shown to drive automation and tighter rules.
    controls:
      - id: S3.1
        title: Least privilege
        weight: 9
        description: >-
          Access to a system is approved by its owner and limited to what the person's role needs.
        question: Who approves access, and on what basis?
        methods: Role-based groups; access requests in a ticket system.
        evidence: [DOC7]
      - id: S3.2
        title: Multi-factor authentication
        weight: 10
        description: >-
          Signing in to production, source code and email requires multi-factor authentication.
        question: Is a second factor enforced for every account?
        methods: Single sign-on with hardware security keys.
        evidence: [DOC7]
      - id: S3.3
        title: Access reviews
        weight: 8
        description: >-
          System owners review user accounts and privileges every quarter and remove those no longer
          needed.
        question: Were access rights reviewed each quarter?
        methods: An account export compared with the staff list, signed off by the owner.
        evidence: [DOC7]
      - id: S3.4
        title: Removing leavers' access
        weight: 9
        description: A leaver's accounts are disabled within one working day of their last day.
        question: How quickly do leavers lose access?
        methods: An offboarding checklist; automatic deprovisioning.
        evidence: [DOC7]
      - id: S3.5
        title: Secrets management
        weight: 8
        description: >-
          Passwords, API keys and other secrets are kept in a vault, never in source code, and are
          rotated.
        question: Where are secrets kept, and when are they changed?
        methods: A secrets vault; a password manager; secret scanning.
        evidence: [DOC1]

  - name: Assets and data
    maturity:
      - Assets and data are unknown and unprotected.
      - Individuals protect what they happen to know of.
      - Rules for assets and data are written down and approved.
      - Records show that the rules were applied in the period.
      - Coverage of the protections is measured against targets.
      - Those measures are shown to close gaps before they matter.
    controls:
      - id: S4.1
        title: Asset inventory
        weight: 7
        description: >-
          An inventory lists the laptops, systems and data stores in use, each with an owner, and is
          kept current.
        question: Is there a current inventory with owners?
        methods: An export from device management and the cloud account.
        evidence: [DOC8]
      - id: S4.2
        title: Data classification
        weight: 6
        description: Information is classified by sensitivity, and each class has handling rules.
        question: Which classes of data exist, and how is each handled?
        methods: Three or four classes with examples.
        evidence: [DOC1]
      - id: S4.3
        title: Encryption
        weight: 10
        description: >-
          Customer data is encrypted in transit and at rest, with keys that are managed and rotated.
        question: Is customer data encrypted everywhere it travels and rests?
        methods: TLS on every endpoint; a managed key service.
        evidence: [DOC1]
      - id: S4.4
        title: Laptop protection
        weight: 8
        description: >-
          Laptops are centrally managed, with disk encryption, malware protection and automatic
          updates.
        question: Is every laptop managed and encrypted?
        methods: Device management with a compliance report.
        evidence: [DOC8]
      - id: S4.5
        title: Destruction of server media
        weight: 6
        description: >-
          Server disks and other storage media are wiped or destroyed before disposal or reuse.
        question: What happens to a retired disk?
        methods: Certificates of destruction; the hosting provider's assurance report.
        evidence: [DOC16]
      - id: S4.6
        title: Leak prevention
        weight: 5
        description: >-
          Tooling inspects outbound attachments and uploads, and blocks bulk exfiltration.
        question: Would bulk exfiltration be blocked?
        methods: Outbound inspection rules; egress gateways.
        evidence: [DOC9]

  - name: Operations
    maturity:
      - Systems run with no security upkeep.
      - Engineers deal with weaknesses when they notice them.
      - Upkeep and its deadlines are written down and approved.
      - Records show that the upkeep was done in the period.
      - Time to detect and to fix is measured against targets.
      - Those measures are shown to shorten from year to year.
    controls:
      - id: S5.1
        title: Logging and alerting
        weight: 8
        description: >-
          Security events in production are logged centrally, protected from change and monitored
          with alerts.
        question: Are security logs kept, and does anyone see the alerts?
        methods: A central log store; alerts to the engineer on call.
        evidence: [DOC9]
      - id: S5.2
        title: Fixing vulnerabilities
        weight: 9
        description: >-
          Systems are scanned for vulnerabilities, and findings are patched within deadlines set by
          severity.
        question: Are vulnerabilities fixed on time?
        methods: Weekly scans; deadlines tracked in tickets.
        evidence: [DOC10]
      - id: S5.3
        title: Penetration testing
        weight: 7
        description: >-
          An independent firm carries out a penetration test of the service every year, and its
          findings are fixed.
        question: Was the service tested by outsiders in the last year?
        methods: A yearly test with a retest of the findings.
        evidence: [DOC11]
      - id: S5.4
        title: Network separation
        weight: 7
        description: >-
          Databases and internal services sit in private networks behind firewalls that deny traffic
          by default.
        question: What can be reached from the internet?
        methods: Private subnets; firewall rules kept as code.
        evidence: [DOC9]
      - id: S5.5
        title: Threat intelligence
        weight: 3
        description: >-
          Bulletins on adversaries and their campaigns are gathered, analysed and circulated.
        question: How do you hear of adversaries' campaigns?
        methods: Bulletins from a national CERT; an industry exchange.
        evidence: [DOC17]

  - name: Development
    maturity:
      - Anyone can change the product at will.
      - Engineers check their work as each sees fit.
      - Rules for building and releasing are written down and approved.
      - Records show that releases followed the rules in the period.
      - Escaped defects and exceptions are measured against targets.
      - Those measures are shown to improve the pipeline.
    controls:
      - id: S6.1
        title: Reviewed changes
        weight: 9
        description: >-
          Every change to production is reviewed by a second engineer and passes automated tests
          before release.
        question: Can a change reach production unreviewed?
        methods: Protected branches; required reviews and checks.
        evidence: [DOC12]
      - id: S6.2
        title: Separate environments
        weight: 6
        description: >-
          Development, staging and production are separate environments with separate credentials.
        question: Are test systems kept apart from production?
        methods: One cloud account for each environment.
        evidence: [DOC9]
      - id: S6.3
        title: Test data
        weight: 7
        description: >-
          Customer data is not copied into development or staging environments unless it is masked
          first.
        question: Is real customer data used for testing?
        methods: Synthetic data; a masking step.
        evidence: [DOC12]
      - id: S6.4
        title: Contracted developers
        weight: 5
        description: >-
          Software written by outside contractors is held to the same security rules and is accepted
          only after review.
        question: How is contractors' code controlled?
        methods: Security terms in the contract; acceptance reviews.
        evidence: [DOC15]

  - name: Incidents and recovery
    maturity:
      - There is no way to respond or recover.
      - People improvise when something breaks.
      - Plans for response and recovery are written down and approved.
      - Records show that the plans were used or tested in the period.
      - Response and recovery times are measured against targets.
      - Those measures are shown to improve the plans after each use.
    controls:
      - id: S7.1
        title: Backups
        weight: 10
        description: >-
          Customer data is backed up daily, and the backups are encrypted and kept in a second
          region.
        question: Is everything backed up, and where?
        methods: Automated snapshots copied to another region.
        evidence: [DOC13]
      - id: S7.2
        title: Restore tests
        weight: 8
        description: >-
          Restoring from backup is tested at least yearly against the recovery time objective.
        question: Has a restore been shown to work in time?
        methods: A timed restore into an isolated environment.
        evidence: [DOC13]
      - id: S7.3
        title: Incident response
        weight: 9
        description: >-
          Security incidents are reported, rated by severity, contained and communicated under a
          written procedure.
        question: What happens when an incident is reported?
        methods: An on-call rota; severity levels; an incident log.
        evidence: [DOC14]
      - id: S7.4
        title: Learning from incidents
        weight: 6
        description: >-
          Each serious incident gets a review that finds its root cause and assigns corrective
          actions.
        question: What changed after the last incident?
        methods: Blameless reviews with tracked actions.
        evidence: [DOC14]
      - id: S7.5
        title: Continuity exercises
        weight: 7
        description: >-
          The business continuity plan is exercised every year against a scenario such as the loss
          of a hosting region.
        question: When was the continuity plan last exercised?
        methods: A tabletop exercise; a regional failover.
        evidence: [DOC13]

  - name: Suppliers
    maturity:
      - Suppliers are taken on with no thought of security.
      - Buyers ask about security when it occurs to them.
      - Rules for suppliers are written down and approved.
      - Records show that the rules were applied in the period.
      - Suppliers' performance is measured against targets.
      - Those measures are shown to change contracts and choices.
    controls:
      - id: S8.1
        title: Supplier due diligence
        weight: 7
        description: A supplier's security is assessed before it is given customer data.
        question: Are suppliers assessed before they are used?
        methods: A questionnaire; a reading of the supplier's assurance report.
        evidence: [DOC15]
      - id: S8.2
        title: Supplier contracts
        weight: 7
        description: >-
          Contracts with suppliers that handle customer data include a data processing agreement and
          a duty to report breaches.
        question: Do supplier contracts carry security terms?
        methods: A standard data processing agreement.
        evidence: [DOC15]
      - id: S8.3
        title: Yearly supplier review
        weight: 6
        description: Critical suppliers and their assurance reports are reviewed every year.
        question: Was every critical supplier reviewed in the last year?
        methods: A supplier list with review dates.
        evidence: [DOC15, DOC16]

  - name: Physical security
    maturity:
      - Sites are open to anyone.
      - People lock up and challenge strangers by habit.
      - Rules for sites are written down and approved.
      - Records show that the rules were applied in the period.
      - Entry exceptions and faults are measured against targets.
      - Those measures are shown to improve the sites' protection.
    controls:
      - id: S9.1
        title: Office entry
        weight: 6
        description: Doors to offices are locked and open only to badge holders.
        question: Who can walk into the office?
        methods: Badge readers; a list of key holders.
        evidence: [DOC18]
      - id: S9.2
        title: Visitors
        weight: 4
        description: Visitors sign in at reception and are escorted.
        question: Are visitors recorded and escorted?
        methods: A visitor book; visitor badges.
        evidence: [DOC18]
      - id: S9.3
        title: Data centre protection
        weight: 8
        description: >-
          The data centres that host the service are guarded against intruders, fire and power
          failure.
        question: Who protects the servers physically?
        methods: The hosting provider's assurance report.
        evidence: [DOC16]

  - name: Privacy
    maturity:
      - Personal data is handled with no rules.
      - Staff answer privacy questions as they come.
      - Privacy rules are written down and approved.
      - Records show that the rules were applied in the period.
      - Response and deletion times are measured against targets.
      - Those measures are shown to reduce the data that is held.
    controls:
      - id: S10.1
        title: Privacy notice
        weight: 7
        description: >-
          A published privacy notice tells people what personal data is collected, why, and with
          whom it is shared.
        question: Can people find out how their data is used?
        methods: A notice linked from every page that collects data.
        evidence: [DOC19]
      - id: S10.2
        title: Register of processing activities
        weight: 6
        description: >-
          A register maps each processing activity to its lawful basis and its international
          transfers.
        question: Is there a register of processing activities?
        methods: A spreadsheet with one row for each activity.
        evidence: [DOC20]
      - id: S10.3
        title: Individuals' requests
        weight: 8
        description: >-
          Requests from individuals to see, correct or erase their personal data are answered within
          30 days.
        question: Are privacy requests answered on time?
        methods: A dedicated mailbox; a log with due dates.
        evidence: [DOC21]
      - id: S10.4
        title: Retention and deletion
        weight: 8
        description: Personal data is kept for a stated retention period and then deleted.
        question: Is data deleted when its time is up?
        methods: A retention schedule; a scheduled deletion job.
        evidence: [DOC21]
      - id: S10.5
        title: Impact assessments
        weight: 5
        description: >-
          Profiling, biometrics and similarly intrusive uses undergo a formal impact analysis
          beforehand.
        question: Are intrusive uses analysed beforehand?
        methods: A screening questionnaire; an impact analysis template.
        evidence: [DOC20]
      - id: S10.6
        title: Parental consent
        weight: 5
        description: Services offered to children verify age and obtain a parent's consent.
        question: How is a parent's consent obtained?
        methods: An age gate; consent confirmed by a parent.
        evidence: [DOC19]

evidence:
  - id: DOC1
    area: Governance
    title: Approved security policies
    description: The current policies, each with its owner and date of approval.
  - id: DOC2
    area: Governance
    title: Management review minutes
    description: Minutes of leadership's security reviews in the period.
  - id: DOC3
    area: Governance
    title: Risk register
    description: The register with ratings, owners, treatments and the date of its last update.
  - id: DOC4
    area: Governance
    title: Internal audit report
    description: The audit programme and the latest report.
  - id: DOC5
    area: People
    title: Hiring records
    description: For a sample of new hires, the completed checks and the signed agreement.
  - id: DOC6
    area: People
    title: Training completion report
    description: Who completed which training, and when.
  - id: DOC7
    area: Access
    title: Access review records
    description: >-
      Each quarter's review, with approvals, second-factor status and leavers' removal dates.
  - id: DOC8
    area: Assets and data
    title: Inventory export
    description: >-
      The current list of laptops, systems and data stores, with owners and protection status.
  - id: DOC9
    area: Operations
    title: Configuration exports
    description: Dated exports of the logging, alerting, firewall and outbound inspection settings.
  - id: DOC10
    area: Operations
    title: Vulnerability report
    description: Findings in the period, with their severity and the dates found and fixed.
  - id: DOC11
    area: Operations
    title: Penetration test report
    description: The latest report and the result of the retest.
  - id: DOC12
    area: Development
    title: Sample of changes
    description: Production changes in the period, with their reviews and test results.
  - id: DOC13
    area: Incidents and recovery
    title: Recovery test records
    description: Backup results, restore tests and continuity exercises in the period.
  - id: DOC14
    area: Incidents and recovery
    title: Incident reports
    description: The incident log and the review of each serious incident.
  - id: DOC15
    area: Suppliers
    title: Supplier files
    description: The supplier list, with assessments, contracts and review dates.
  - id: DOC16
    area: Suppliers
    title: Hosting provider's assurance report
    description: The provider's latest independent report, or your review of it.
  - id: DOC17
    area: Operations
    title: Threat bulletins
    description: Bulletins received in the period, and what was done about them.
  - id: DOC18
    area: Physical security
    title: Entry records
    description: Badge holders and the visitor book for each site.
  - id: DOC19
    area: Privacy
    title: Published notices and consent screens
    description: What people are shown when their data is collected.
  - id: DOC20
    area: Privacy
    title: Processing register and impact analyses
    description: The register, and any analyses made in the period.
  - id: DOC21
    area: Privacy
    title: Request and deletion logs
    description: Privacy requests with their dates, and proof of scheduled deletions.

frameworks:
  - id: sample-baseline
    name: Sample Security Baseline
    requirements:
      - id: B.1
        title: Security is directed from the top
        controls: [S1.1, S1.2, S1.3]
      - id: B.2
        title: Risks are known and owned
        controls: [S1.4]
      - id: B.3
        title: Controls are checked independently
        controls: [S1.5, S5.3]
      - id: B.4
        title: Staff are vetted and bound to confidentiality
        controls: [S2.1, S2.2]
      - id: B.5
        title: Staff know how to work safely
        controls: [S2.3, S2.4]
      - id: B.6
        title: Access is granted on need and reviewed
        controls: [S3.1, S3.3]
      - id: B.7
        title: Sign-in is strong
        controls: [S3.2]
      - id: B.8
        title: Access ends with employment
        controls: [S3.4]
      - id: B.9
        title: Secrets and data are kept unreadable
        controls: [S3.5, S4.3]
      - id: B.10
        title: Assets and data are known
        controls: [S4.1, S4.2]
      - id: B.11
        title: Laptops are protected
        controls: [S4.4]
      - id: B.12
        title: Data does not leave unnoticed
        controls: [S4.6]
      - id: B.13
        title: Attacks are noticed
        controls: [S5.1, S5.5]
      - id: B.14
        title: Weaknesses are fixed in time
        controls: [S5.2]
      - id: B.15
        title: Networks and environments are kept apart
        controls: [S5.4, S6.2]
      - id: B.16
        title: Changes are controlled
        controls: [S6.1, S6.4]
      - id: B.17
        title: Tests do not expose customer data
        controls: [S6.3]
      - id: B.18
        title: Data can be restored
        controls: [S7.1, S7.2]
      - id: B.19
        title: Incidents are handled and learned from
        controls: [S7.3, S7.4]
      - id: B.20
        title: The business can outlast a disruption
        controls: [S7.5]
      - id: B.21
        title: Suppliers are held to account
        controls: [S8.1, S8.2, S8.3]
      - id: B.22
        title: Offices are locked
        controls: [S9.1]
        presupposes: premises
      - id: B.23
        title: Visitors are supervised
        controls: [S9.2]
        presupposes: premises
      - id: B.24
        title: Servers and their media are physically safe
        controls: [S4.5, S9.3]
      - id: B.25
        title: Outsiders can report a vulnerability
        controls: []
  - id: sample-privacy
    name: Sample Privacy Code
    requirements:
      - id: P.1
        title: People are told how their data is used
        controls: [S10.1]
        presupposes: personal_data
      - id: P.2
        title: Processing is documented and assessed
        controls: [S10.2, S10.5]
        presupposes: personal_data
      - id: P.3
        title: People can exercise their rights
        controls: [S10.3]
        presupposes: personal_data
      - id: P.4
        title: Data is kept no longer than needed
        controls: [S10.4]
        presupposes: personal_data
      - id: P.5
        title: Personal data is secured
        controls: [S3.2, S4.3, S6.3]
        presupposes: personal_data
      - id: P.6
        title: Processors are bound by contract
        controls: [S8.2]
        presupposes: personal_data
      - id: P.7
        title: Breaches are handled and reported
        controls: [S7.3]
        presupposes: personal_data
      - id: P.8
        title: Children's data has a parent's consent
        controls: [S10.6]
        presupposes: personal_data
