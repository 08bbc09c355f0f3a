# PCI DSS v4.0 and v4.0.1.
# These are our own labels for each topic, not the standard's text.

"1.1": Policies and roles for network security
"1.2": Configuring firewalls and other network controls
"1.3": Limiting traffic to the card data environment
"1.4": Boundaries with untrusted networks
"1.5": Devices that also use untrusted networks

"2.1": Policies and roles for secure configuration
"2.2": Hardening systems
"2.3": Hardening wireless networks

"3.1": Policies and roles for stored card data
"3.2": Keeping as little card data as possible
"3.3": No authentication data kept after authorization
"3.4": Masking and copying card numbers
"3.5": Unreadable stored card numbers
"3.6": Protecting encryption keys
"3.7": Lifecycle of encryption keys

"4.1": Policies and roles for card data in transit
"4.2": Encrypting card numbers in transit

"5.1": Policies and roles for malware defence
"5.2": Preventing and removing malware
"5.3": Keeping anti-malware running and current
"5.4": Phishing defence

"6.1": Policies and roles for secure software
"6.2": Secure software development
"6.3": Finding and patching vulnerabilities
"6.4": Protecting public web applications
"6.5": Controlling changes

"7.1": Policies and roles for access
"7.2": Granting and reviewing least privilege
"7.3": Systems that enforce access

"8.1": Policies and roles for authentication
"8.2": Lifecycle of user accounts
"8.3": Passwords and other authentication factors
"8.4": Where multi-factor sign-in is needed
"8.5": Sound multi-factor systems
"8.6": System and application accounts

"9.1": Policies and roles for physical access
"9.2": Entry to premises
"9.3": Physical access for staff and visitors
"9.4": Storing, moving and destroying media
"9.5": Protecting payment terminals

"10.1": Policies and roles for logging
"10.2": What audit logs record
"10.3": Protecting logs
"10.4": Reviewing logs
"10.5": Log retention
"10.6": Accurate clocks
"10.7": Failures of security controls

"11.1": Policies and roles for security testing
"11.2": Finding rogue wireless access points
"11.3": Vulnerability scans
"11.4": Penetration tests
"11.5": Detecting intrusions and file changes
"11.6": Detecting tampering with payment pages

"12.1": Security policy
"12.2": Acceptable use rules
"12.3": Assessing risk
"12.4": Managing PCI DSS compliance
"12.5": Confirming PCI DSS scope
"12.6": Security awareness training
"12.7": Background checks
"12.8": Service provider risk
"12.9": Supporting customers' compliance
"12.10": Responding to incidents

A1.1: Separating tenants
A1.2: Logs and incident support for tenants
A2.1: Terminals that use SSL or early TLS
A3.1: Compliance program
A3.2: Validating scope
A3.3: Compliance in daily operations
A3.4: Reviewing access
A3.5: Detecting suspicious events
