# NIST Cybersecurity Framework 1.1.
# These are our own labels for each topic, not the standard's text.

ID.AM: Knowing the assets
ID.AM-1: Hardware inventory
ID.AM-2: Software inventory
ID.AM-3: Maps of data flows
ID.AM-4: List of external systems
ID.AM-5: Ranking assets by classification and criticality
ID.AM-6: Security roles of staff and third parties

ID.BE: Business context
ID.BE-1: Place in the supply chain
ID.BE-2: Place in the sector and critical infrastructure
ID.BE-3: Mission and business priorities
ID.BE-4: What critical services depend on
ID.BE-5: Resilience needs of critical services

ID.GV: Governing security
ID.GV-1: Security policy
ID.GV-2: Coordinated security roles
ID.GV-3: Legal, regulatory and privacy duties
ID.GV-4: Cyber risk in governance and risk management

ID.RA: Assessing risk
ID.RA-1: Finding vulnerabilities
ID.RA-2: Threat intelligence sources
ID.RA-3: Identifying threats
ID.RA-4: Business impact and likelihood
ID.RA-5: Rating risks
ID.RA-6: Choosing responses to risks

ID.RM: Risk strategy
ID.RM-1: Agreed risk management process
ID.RM-2: Stated risk tolerance
ID.RM-3: Sector risks in risk tolerance

ID.SC: Supply chain risk
ID.SC-1: Supply chain risk process
ID.SC-2: Risk assessment of suppliers
ID.SC-3: Security terms in supplier contracts
ID.SC-4: Auditing suppliers
ID.SC-5: Response and recovery tests with suppliers

PR.AC: Identity and access
PR.AC-1: Lifecycle of accounts and credentials
PR.AC-2: Physical access
PR.AC-3: Remote access
PR.AC-4: Least privilege and separated duties
PR.AC-5: Network segmentation
PR.AC-6: Identity proofing
PR.AC-7: Authenticating users and devices

PR.AT: Training
PR.AT-1: Security awareness training for all
PR.AT-2: Training for privileged users
PR.AT-3: Third parties know their security duties
PR.AT-4: Executives know their security duties
PR.AT-5: Training for security staff

PR.DS: Protecting data
PR.DS-1: Protecting stored data
PR.DS-2: Protecting data in transit
PR.DS-3: Moving and disposing of assets
PR.DS-4: Capacity for availability
PR.DS-5: Preventing data leaks
PR.DS-6: Integrity checks of software and data
PR.DS-7: Development and test apart from production
PR.DS-8: Integrity checks of hardware

PR.IP: Protective processes
PR.IP-1: Secure configuration baselines
PR.IP-2: System development lifecycle
PR.IP-3: Change control
PR.IP-4: Backups
PR.IP-5: Rules for the physical environment
PR.IP-6: Destroying data
PR.IP-7: Improving safeguards
PR.IP-8: Sharing how well safeguards work
PR.IP-9: Incident response, continuity and recovery plans
PR.IP-10: Testing response and recovery plans
PR.IP-11: Security in hiring and offboarding
PR.IP-12: Vulnerability management plan

PR.MA: Maintaining systems
PR.MA-1: Controlled maintenance and repair
PR.MA-2: Remote maintenance

PR.PT: Technical safeguards
PR.PT-1: Keeping and reviewing audit logs
PR.PT-2: Removable media
PR.PT-3: Only essential functions enabled
PR.PT-4: Protecting networks
PR.PT-5: Failover and load balancing

DE.AE: Analysing events
DE.AE-1: Baseline of normal network traffic
DE.AE-2: Analysing detected attacks
DE.AE-3: Collecting and correlating event logs
DE.AE-4: Impact of security events
DE.AE-5: Thresholds for incident alerts

DE.CM: Monitoring
DE.CM-1: Network monitoring
DE.CM-2: Monitoring of premises
DE.CM-3: Monitoring of staff activity
DE.CM-4: Detecting malware
DE.CM-5: Detecting unapproved mobile code
DE.CM-6: Monitoring of service providers
DE.CM-7: Detecting unauthorized people, devices and software
DE.CM-8: Vulnerability scanning

DE.DP: Running detection
DE.DP-1: Who is responsible for detection
DE.DP-2: Compliant detection
DE.DP-3: Testing detection
DE.DP-4: Reporting detected events
DE.DP-5: Improving detection

RS.RP: Carrying out response
RS.RP-1: Following the incident response plan

RS.CO: Reporting incidents
RS.CO-1: Roles in incident response
RS.CO-2: Reporting incidents
RS.CO-3: Sharing information on incidents
RS.CO-4: Coordinating response with stakeholders
RS.CO-5: Voluntary sharing with outsiders

RS.AN: Investigating incidents
RS.AN-1: Investigating alerts
RS.AN-2: Impact of an incident
RS.AN-3: Forensics
RS.AN-4: Classifying incidents
RS.AN-5: Handling vulnerability reports

RS.MI: Containing incidents
RS.MI-1: Containing incidents
RS.MI-2: Mitigating incidents
RS.MI-3: Fixing or accepting new vulnerabilities

RS.IM: Improving response
RS.IM-1: Lessons from incident response
RS.IM-2: Revising the response strategy

RC.RP: Carrying out recovery
RC.RP-1: Following the recovery plan

RC.IM: Improving recovery
RC.IM-1: Lessons from recovery
RC.IM-2: Revising the recovery strategy

RC.CO: Communicating recovery
RC.CO-1: Public relations after an incident
RC.CO-2: Restoring reputation
RC.CO-3: Telling stakeholders about recovery
