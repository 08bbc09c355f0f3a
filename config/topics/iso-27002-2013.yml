# ISO/IEC 27002:2013, which is Annex A of ISO/IEC 27001:2013.
# These are our own labels for each topic, not the standard's text.

"5.1": Direction for security
"5.1.1": Security policies
"5.1.2": Reviewing policies

"6.1": Organizing security
"6.1.1": Who is responsible for security
"6.1.2": Separating conflicting duties
"6.1.3": Liaison with authorities
"6.1.4": Liaison with security communities
"6.1.5": Security in projects
"6.2": Mobile and remote work
"6.2.1": Rules for mobile devices
"6.2.2": Working remotely

"7.1": Before hiring
"7.1.1": Background checks
"7.1.2": Security terms of employment
"7.2": Security while employed
"7.2.1": Managers' part in security
"7.2.2": Security training
"7.2.3": Discipline for violations
"7.3": Leaving or changing jobs
"7.3.1": Duties after leaving or moving

"8.1": Looking after assets
"8.1.1": Asset inventory
"8.1.2": Asset owners
"8.1.3": Acceptable use rules
"8.1.4": Handing assets back
"8.2": Classifying and handling information
"8.2.1": Classifying information
"8.2.2": Marking information
"8.2.3": Handling assets by classification
"8.3": Storage media
"8.3.1": Removable media
"8.3.2": Disposing of media
"8.3.3": Transporting media

"9.1": Rules for access
"9.1.1": Access rules
"9.1.2": Who may use which networks
"9.2": Managing users' access
"9.2.1": Creating and closing accounts
"9.2.2": Granting access
"9.2.3": Privileged access
"9.2.4": Issuing passwords and other secrets
"9.2.5": Access reviews
"9.2.6": Revoking or changing access
"9.3": Users' duties
"9.3.1": Keeping passwords secret
"9.4": Access to systems and applications
"9.4.1": Limiting access to information
"9.4.2": Secure sign-in
"9.4.3": Enforcing good passwords
"9.4.4": Powerful system tools
"9.4.5": Source code access

"10.1": Cryptography
"10.1.1": Rules for encryption
"10.1.2": Managing encryption keys

"11.1": Securing premises
"11.1.1": Site perimeter
"11.1.2": Entry to premises
"11.1.3": Office and room security
"11.1.4": Fire, flood and other hazards
"11.1.5": Conduct in secure areas
"11.1.6": Loading docks and deliveries
"11.2": Protecting equipment
"11.2.1": Placing equipment safely
"11.2.2": Power and other utilities
"11.2.3": Protecting cables
"11.2.4": Maintaining equipment
"11.2.5": Permission to take assets off site
"11.2.6": Assets away from the site
"11.2.7": Wiping equipment for disposal or reuse
"11.2.8": Equipment left unattended
"11.2.9": Tidy desks and locked screens

"12.1": Running operations
"12.1.1": Written operating procedures
"12.1.2": Controlling changes
"12.1.3": Capacity planning
"12.1.4": Separate development, test and production
"12.2": Malware defence
"12.3": Backups
"12.4": Logs and monitoring
"12.4.1": Event logs
"12.4.2": Protecting logs
"12.4.3": Logs of administrators' activity
"12.4.4": Accurate clocks
"12.5": Installing software in production
"12.6": Technical vulnerabilities
"12.6.1": Vulnerability management
"12.6.2": Limits on what users install
"12.7": Safe audit testing

"13.1": Network security
"13.1.1": Securing networks
"13.1.2": Securing network services
"13.1.3": Network segmentation
"13.2": Exchanging information
"13.2.1": Sending information safely
"13.2.2": Agreements on exchanging information
"13.2.3": Email and messaging
"13.2.4": Confidentiality agreements

"14.1": Security needs of systems
"14.1.1": Specifying security requirements
"14.1.2": Applications on public networks
"14.1.3": Protecting online transactions
"14.2": Security in development
"14.2.1": Rules for secure development
"14.2.2": Change control in development
"14.2.3": Testing applications after platform changes
"14.2.4": Limits on modifying bought software
"14.2.5": Secure design principles
"14.2.6": Protecting development environments
"14.2.7": Development by contractors
"14.2.8": Security testing in development
"14.2.9": Acceptance tests before release
"14.3": Data used in tests

"15.1": Supplier security
"15.1.1": Rules for supplier risk
"15.1.2": Security terms for suppliers
"15.1.3": Technology supply chain
"15.2": Suppliers' delivery
"15.2.1": Supplier oversight
"15.2.2": Changes in suppliers' services

"16.1": Managing incidents
"16.1.1": Incident roles and procedures
"16.1.2": Reporting security events
"16.1.3": Reporting weaknesses
"16.1.4": Triage of security events
"16.1.5": Handling incidents
"16.1.6": Lessons from incidents
"16.1.7": Preserving evidence

"17.1": Security in a disruption
"17.1.1": Planning for continuity
"17.1.2": Continuity measures in place
"17.1.3": Testing continuity
"17.2": Redundant systems

"18.1": Legal compliance
"18.1.1": Legal and contractual duties
"18.1.2": Intellectual property
"18.1.3": Safeguarding records
"18.1.4": Personal data protection
"18.1.5": Laws on cryptography
"18.2": Reviewing security
"18.2.1": Independent security review
"18.2.2": Checking internal compliance
"18.2.3": Technical checks of compliance
