# PCI DSS v3.2.
# These are our own labels for each topic, not the standard's text.

"1.1": Firewall and router standards
"1.2": Limiting traffic with untrusted networks
"1.3": No direct internet access to card data
"1.4": Laptop firewalls
"1.5": Policies for firewalls

"2.1": Changing vendor defaults
"2.2": Hardening systems
"2.3": Encrypted administrative access
"2.4": System inventory
"2.5": Policies for secure configuration
"2.6": Duties of shared hosting providers

"3.1": Retention and disposal of card data
"3.2": No authentication data kept after authorization
"3.3": Masking card numbers
"3.4": Unreadable stored card numbers
"3.5": Protecting encryption keys
"3.6": Lifecycle of encryption keys
"3.7": Policies for stored card data

"4.1": Encrypting card data in transit
"4.2": No card numbers in plain messages
"4.3": Policies for card data in transit

"5.1": Anti-malware software
"5.2": Keeping anti-malware current
"5.3": Keeping anti-malware running
"5.4": Policies for malware defence

"6.1": Finding and ranking vulnerabilities
"6.2": Security patches
"6.3": Secure software development
"6.4": Controlling changes
"6.5": Avoiding common coding flaws
"6.6": Protecting public web applications
"6.7": Policies for secure software

"7.1": Least privilege
"7.2": Systems that enforce access
"7.3": Policies for access

"8.1": Managing user accounts
"8.2": Passwords and other authentication factors
"8.3": Multi-factor sign-in
"8.4": Guidance to users on authentication
"8.5": No shared accounts
"8.6": Tokens, smart cards and certificates
"8.7": Access to databases
"8.8": Policies for authentication

"9.1": Entry to premises
"9.2": Telling staff from visitors
"9.3": Staff access to sensitive areas
"9.4": Handling visitors
"9.5": Storing media safely
"9.6": Distributing media
"9.7": Media inventory and access
"9.8": Destroying media
"9.9": Protecting payment terminals
"9.10": Policies for physical access

"10.1": Audit trails tied to users
"10.2": Events to log
"10.3": Detail in audit logs
"10.4": Accurate clocks
"10.5": Protecting logs
"10.6": Reviewing logs
"10.7": Log retention
"10.8": Failures of security controls
"10.9": Policies for logging

"11.1": Finding rogue wireless access points
"11.2": Vulnerability scans
"11.3": Penetration tests
"11.4": Intrusion detection
"11.5": Detecting file changes
"11.6": Policies for security testing

"12.1": Security policy
"12.2": Assessing risk
"12.3": Acceptable use rules
"12.4": Everyone's security duties
"12.5": Who manages security
"12.6": Security awareness training
"12.7": Background checks
"12.8": Service provider risk
"12.9": Providers' acknowledgement to customers
"12.10": Responding to incidents
"12.11": Quarterly checks that staff follow policy
