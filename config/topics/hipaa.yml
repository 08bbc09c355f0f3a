# 45 CFR Part 164: the Security Rule in full, and the sections on breaches and privacy.
# These are our own labels for each topic, not the standard's text.

"164.302": Who the Security Rule applies to
"164.304": Terms of the Security Rule
"164.306": General security rules
"164.306(a)": General duty to protect health data
"164.306(b)": Choosing suitable safeguards
"164.306(c)": Duty to meet the standards
"164.306(d)": Required and addressable specifications
"164.306(e)": Keeping safeguards current

"164.308": Administrative safeguards
"164.308(a)(1)": Managing security
"164.308(a)(1)(ii)(A)": Assessing risk
"164.308(a)(1)(ii)(B)": Treating risk
"164.308(a)(1)(ii)(C)": Sanctions for violations
"164.308(a)(1)(ii)(D)": Reviewing audit logs and system activity
"164.308(a)(2)": Named security officer

"164.308(a)(3)": Workforce access to health data
"164.308(a)(3)(ii)(A)": Authorizing and supervising staff
"164.308(a)(3)(ii)(B)": Clearing staff for access
"164.308(a)(3)(ii)(C)": Ending access on termination

"164.308(a)(4)": Managing access to information
"164.308(a)(4)(ii)(A)": Isolating a clearinghouse
"164.308(a)(4)(ii)(B)": Granting access
"164.308(a)(4)(ii)(C)": Reviewing and changing access

"164.308(a)(5)": Security awareness training
"164.308(a)(5)(ii)(A)": Periodic security reminders
"164.308(a)(5)(ii)(B)": Malware defence
"164.308(a)(5)(ii)(C)": Watching login attempts
"164.308(a)(5)(ii)(D)": Managing passwords

"164.308(a)(6)": Security incident procedures
"164.308(a)(6)(ii)": Responding to and recording incidents

"164.308(a)(7)": Contingency planning
"164.308(a)(7)(ii)(A)": Data backups
"164.308(a)(7)(ii)(B)": Disaster recovery
"164.308(a)(7)(ii)(C)": Operating in an emergency
"164.308(a)(7)(ii)(D)": Testing and revising contingency plans
"164.308(a)(7)(ii)(E)": Criticality of applications and data
"164.308(a)(8)": Periodic security evaluation

"164.308(b)": Assurances from business associates
"164.308(b)(2)": Assurances from subcontractors
"164.308(b)(3)": Written business associate agreement

"164.310": Physical safeguards
"164.310(a)": Access to facilities
"164.310(a)(2)(i)": Facility access in a disaster
"164.310(a)(2)(ii)": Plan for securing facilities
"164.310(a)(2)(iii)": Validating staff and visitors' entry
"164.310(a)(2)(iv)": Records of facility repairs
"164.310(b)": Proper use of workstations
"164.310(c)": Physical security of workstations

"164.310(d)": Handling devices and media
"164.310(d)(2)(i)": Disposing of media
"164.310(d)(2)(ii)": Wiping media before reuse
"164.310(d)(2)(iii)": Tracking hardware and media
"164.310(d)(2)(iv)": Backup before moving equipment

"164.312": Technical safeguards
"164.312(a)": System access control
"164.312(a)(2)(i)": Unique user ids
"164.312(a)(2)(ii)": Access in an emergency
"164.312(a)(2)(iii)": Logging off idle sessions
"164.312(a)(2)(iv)": Encrypting stored data
"164.312(b)": Audit logging
"164.312(c)": Data integrity
"164.312(c)(2)": Detecting altered data
"164.312(d)": Authenticating users
"164.312(e)": Protecting data in transit
"164.312(e)(2)(i)": Integrity in transit
"164.312(e)(2)(ii)": Encryption in transit

"164.314": Organizational arrangements
"164.314(a)": Terms of business associate agreements
"164.314(a)(2)(i)(B)": Subcontractors bound by the same terms
"164.314(a)(2)(i)(C)": Incident reports from business associates
"164.314(a)(2)(iii)": Agreements with subcontractors
"164.314(b)": Safeguards by group health plans' sponsors

"164.316": Policies and documentation
"164.316(a)": Security policies and procedures
"164.316(b)": Written policies and records
"164.316(b)(2)(i)": Keeping documents for six years
"164.316(b)(2)(ii)": Making documents available
"164.316(b)(2)(iii)": Reviewing and updating documents
"164.318": Compliance dates for security

"164.404": Breach notice to individuals
"164.406": Breach notice to the media
"164.408": Breach notice to the Secretary
"164.410": Breach notice by a business associate
"164.412": Delaying breach notice for law enforcement
"164.414": Proof of breach notification

"164.500": Who the Privacy Rule applies to
"164.502": Using and disclosing health data
"164.502(b)": Minimum necessary use
"164.502(d)": Using de-identified data
"164.502(e)": Disclosure to business associates
"164.504": Organizational arrangements for privacy
"164.506": Use for treatment, payment and operations
"164.508": Uses that need an authorization
"164.510": Uses that a person may object to
"164.512": Uses that need no authorization
"164.514": De-identification and other rules on use
"164.520": Privacy notice
"164.522": Requests to restrict use
"164.524": Individuals' access to their data
"164.526": Correcting health data
"164.528": Account of disclosures

"164.530": Administering privacy
"164.530(a)": Named privacy officer
"164.530(b)": Privacy training
"164.530(c)": Privacy safeguards
"164.530(d)": Privacy complaints
"164.530(e)": Sanctions for privacy violations
"164.530(i)": Privacy policies and procedures
"164.530(j)": Privacy records
"164.534": Compliance dates for privacy
