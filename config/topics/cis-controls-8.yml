# CIS Critical Security Controls v8 and v8.1.
# These are our own labels for each topic, not the standard's text.

"1": Knowing the hardware
"1.1": Hardware inventory
"1.2": Dealing with unapproved devices
"1.3": Scanning to discover devices
"1.4": DHCP logs feed the inventory
"1.5": Discovering devices passively

"2": Knowing the software
"2.1": Software inventory
"2.2": Only supported software
"2.3": Removing unapproved software
"2.4": Automatic discovery of software
"2.5": Only approved applications run
"2.6": Only approved libraries load
"2.7": Only approved scripts run

"3": Protecting data
"3.1": Rules for managing data
"3.2": Data inventory
"3.3": Need-to-know permissions on data
"3.4": Data retention periods
"3.5": Destroying data
"3.6": Disk encryption on laptops and phones
"3.7": Classifying data
"3.8": Maps of data flows
"3.9": Encrypted removable media
"3.10": Encryption in transit
"3.11": Encryption at rest
"3.12": Separating data by sensitivity
"3.13": Preventing data leaks
"3.14": Logs of access to sensitive data

"4": Secure configuration
"4.1": Hardening systems and software
"4.2": Hardening network devices
"4.3": Locking idle sessions
"4.4": Server firewalls
"4.5": Laptop firewalls
"4.6": Secure administration of systems
"4.7": Default accounts
"4.8": Turning off needless services
"4.9": Trusted DNS servers
"4.10": Device lockout after failed sign-ins
"4.11": Wiping lost devices remotely
"4.12": Work profiles on mobile devices

"5": Managing accounts
"5.1": Account inventory
"5.2": Unique, strong passwords
"5.3": Closing unused accounts
"5.4": Separate administrator accounts
"5.5": Service account inventory
"5.6": Central directory of accounts

"6": Managing access
"6.1": Granting access
"6.2": Revoking access
"6.3": Multi-factor sign-in for public applications
"6.4": Multi-factor sign-in for remote access
"6.5": Multi-factor sign-in for administrators
"6.6": Inventory of identity systems
"6.7": Central access control or single sign-on
"6.8": Access by role

"7": Managing vulnerabilities
"7.1": Vulnerability management process
"7.2": Fixing vulnerabilities by risk
"7.3": Patching operating systems
"7.4": Patching applications
"7.5": Internal vulnerability scans
"7.6": External vulnerability scans
"7.7": Fixing the vulnerabilities found

"8": Audit logs
"8.1": Rules for audit logging
"8.2": Logging turned on
"8.3": Enough storage for logs
"8.4": Accurate clocks
"8.5": Detail in audit logs
"8.6": DNS logs
"8.7": Web request logs
"8.8": Command-line logs
"8.9": Central log collection
"8.10": Log retention
"8.11": Reviewing logs
"8.12": Logs from service providers

"9": Email and browser safety
"9.1": Supported browsers and email clients
"9.2": Blocking malicious domains
"9.3": Filtering web access
"9.4": Limits on browser and email extensions
"9.5": DMARC against spoofed email
"9.6": Blocking risky attachments
"9.7": Scanning email for malware

"10": Malware defence
"10.1": Anti-malware software
"10.2": Current malware signatures
"10.3": No autorun from removable media
"10.4": Scanning removable media
"10.5": Exploit protection
"10.6": Central control of anti-malware
"10.7": Detecting malware by behaviour

"11": Recovering data
"11.1": Data recovery process
"11.2": Automatic backups
"11.3": Protecting backups
"11.4": Offline or off-site backups
"11.5": Restore tests

"12": Running the network
"12.1": Updating network devices
"12.2": Secure network design
"12.3": Secure administration of networks
"12.4": Network diagrams
"12.5": Central authentication for network devices
"12.6": Secure network protocols
"12.7": VPN for remote devices
"12.8": Dedicated machines for administration

"13": Defending the network
"13.1": Central security alerts
"13.2": Intrusion detection on hosts
"13.3": Intrusion detection on networks
"13.4": Filtering between network segments
"13.5": Access conditions for remote devices
"13.6": Network flow logs
"13.7": Intrusion prevention on hosts
"13.8": Intrusion prevention on networks
"13.9": Authenticating devices at network ports
"13.10": Application firewalls and proxies
"13.11": Tuning alert thresholds

"14": Security training
"14.1": Awareness program
"14.2": Training on phishing and social engineering
"14.3": Training on passwords and sign-in
"14.4": Training on handling data
"14.5": Training on accidental data exposure
"14.6": Training on reporting incidents
"14.7": Training on missing security updates
"14.8": Training on unsafe networks
"14.9": Training by role

"15": Managing service providers
"15.1": Vendor inventory
"15.2": Vendor management policy
"15.3": Ranking vendors by risk
"15.4": Security terms in vendor contracts
"15.5": Vendor assessments
"15.6": Vendor monitoring
"15.7": Offboarding vendors

"16": Application security
"16.1": Secure development process
"16.2": Handling vulnerability reports
"16.3": Root causes of vulnerabilities
"16.4": Inventory of third-party components
"16.5": Trusted, current third-party components
"16.6": Rating the severity of software flaws
"16.7": Hardening application infrastructure
"16.8": Production apart from other environments
"16.9": Secure coding training
"16.10": Secure design principles
"16.11": Proven modules for security functions
"16.12": Static and dynamic code analysis
"16.13": Penetration tests of applications
"16.14": Threat models

"17": Responding to incidents
"17.1": Named incident handlers
"17.2": Contacts for incident reports
"17.3": How staff report incidents
"17.4": Incident response plan
"17.5": Roles in incident response
"17.6": Communication during incidents
"17.7": Incident exercises
"17.8": Lessons from incidents
"17.9": When an event is an incident

"18": Penetration tests
"18.1": Penetration test program
"18.2": External penetration tests
"18.3": Fixing what penetration tests find
"18.4": Checking defences after penetration tests
"18.5": Internal penetration tests
