# NIST Cybersecurity Framework 2.0.
# These are our own labels for each topic, not the standard's text.

GV.OC: Business context
GV.OC-01: Mission
GV.OC-02: Stakeholders and their needs
GV.OC-03: Legal, contractual and privacy duties
GV.OC-04: Services that others depend on
GV.OC-05: Services that the organization depends on

GV.RM: Risk strategy
GV.RM-01: Goals of risk management
GV.RM-02: Risk appetite and tolerance
GV.RM-03: Cyber risk in enterprise risk management
GV.RM-04: Direction on responses to risk
GV.RM-05: Channels for reporting risk
GV.RM-06: Method for rating risks
GV.RM-07: Opportunities beside risks

GV.RR: Roles and authority
GV.RR-01: Leaders' accountability
GV.RR-02: Security roles and responsibilities
GV.RR-03: Resources for security
GV.RR-04: Security in HR practices

GV.PO: Security policy
GV.PO-01: Setting security policy
GV.PO-02: Reviewing and updating policy

GV.OV: Oversight of results
GV.OV-01: Reviewing the risk strategy's results
GV.OV-02: Reviewing the risk strategy's coverage
GV.OV-03: Measuring security performance

GV.SC: Supply chain risk
GV.SC-01: Supply chain risk program
GV.SC-02: Security roles of suppliers and partners
GV.SC-03: Supply chain in wider risk management
GV.SC-04: Ranking suppliers by criticality
GV.SC-05: Security terms in supplier contracts
GV.SC-06: Due diligence before engaging suppliers
GV.SC-07: Monitoring supplier risk
GV.SC-08: Suppliers in incident plans
GV.SC-09: Supply chain security over a product's life
GV.SC-10: Ending supplier relationships

ID.AM: Knowing the assets
ID.AM-01: Hardware inventory
ID.AM-02: Software and service inventory
ID.AM-03: Maps of networks and data flows
ID.AM-04: Inventory of suppliers' services
ID.AM-05: Ranking assets by classification and criticality
ID.AM-07: Data inventory
ID.AM-08: Asset lifecycle

ID.RA: Assessing risk
ID.RA-01: Finding vulnerabilities
ID.RA-02: Threat intelligence sources
ID.RA-03: Identifying threats
ID.RA-04: Impact and likelihood
ID.RA-05: Rating inherent risk
ID.RA-06: Choosing and tracking responses to risks
ID.RA-07: Managing changes and exceptions
ID.RA-08: Handling vulnerability reports
ID.RA-09: Checking that hardware and software are genuine
ID.RA-10: Assessing critical suppliers before purchase

ID.IM: Finding improvements
ID.IM-01: Lessons from evaluations
ID.IM-02: Lessons from tests and exercises
ID.IM-03: Lessons from daily operations
ID.IM-04: Keeping incident response and related plans

PR.AA: Identity and access
PR.AA-01: Lifecycle of accounts and credentials
PR.AA-02: Identity proofing
PR.AA-03: Authenticating users, services and devices
PR.AA-04: Protecting identity assertions
PR.AA-05: Least privilege and access reviews
PR.AA-06: Physical access

PR.AT: Training
PR.AT-01: Security awareness training for all
PR.AT-02: Training for specialist roles

PR.DS: Protecting data
PR.DS-01: Protecting stored data
PR.DS-02: Protecting data in transit
PR.DS-10: Protecting data in use
PR.DS-11: Backups

PR.PS: Securing platforms
PR.PS-01: Configuration management
PR.PS-02: Patching and retiring software
PR.PS-03: Maintaining and retiring hardware
PR.PS-04: Producing logs
PR.PS-05: Blocking unapproved software
PR.PS-06: Secure software development

PR.IR: Resilient infrastructure
PR.IR-01: Protecting networks from unauthorized access
PR.IR-02: Protection from environmental hazards
PR.IR-03: Failover and redundancy
PR.IR-04: Capacity for availability

DE.CM: Monitoring
DE.CM-01: Network monitoring
DE.CM-02: Monitoring of premises
DE.CM-03: Monitoring of staff activity
DE.CM-06: Monitoring of service providers
DE.CM-09: Monitoring of computers and software

DE.AE: Analysing events
DE.AE-02: Analysing suspicious events
DE.AE-03: Correlating event logs
DE.AE-04: Impact and scope of events
DE.AE-06: Alerting staff and tools
DE.AE-07: Threat intelligence in analysis
DE.AE-08: Declaring incidents

RS.MA: Managing incidents
RS.MA-01: Following the incident response plan
RS.MA-02: Triage of incident reports
RS.MA-03: Classifying and ranking incidents
RS.MA-04: Escalating incidents
RS.MA-05: When to start recovery

RS.AN: Investigating incidents
RS.AN-03: Root cause of an incident
RS.AN-06: Record of the investigation
RS.AN-07: Preserving incident evidence
RS.AN-08: Size of an incident

RS.CO: Reporting incidents
RS.CO-02: Notifying stakeholders of incidents
RS.CO-03: Sharing information on incidents

RS.MI: Containing incidents
RS.MI-01: Containing incidents
RS.MI-02: Eradicating incidents

RC.RP: Carrying out recovery
RC.RP-01: Following the recovery plan
RC.RP-02: Choosing and ordering recovery steps
RC.RP-03: Checking backups before restoring
RC.RP-04: Normal operation after an incident
RC.RP-05: Checking restored systems
RC.RP-06: Closing recovery

RC.CO: Communicating recovery
RC.CO-03: Telling stakeholders about recovery
RC.CO-04: Public updates on recovery
