# ISO/IEC 27001:2022, Annex A.6 to A.8.
# These entries are model-written, and take no sentence from a standard or from the SCF. Only the
# ids and the usual short names carry over.

- group: People controls
  requirements:
    - id: "A.6.1"
      title: Screening
      weight: 6
      topic: hiring
      owner: Head of people
      asks: People have their background checked before they start and again where their role calls for it, within the law and in as much depth as the job warrants.
      points:
        - Employees and contractors pass a background check, such as identity, references and qualifications, before they start.
        - Sensitive roles get deeper checks, such as a criminal record or credit check.
        - Background checks keep within local employment and privacy law.
        - Checks are repeated at set intervals for roles that need it, or when someone moves into a more sensitive role.
      documents: [Background check policy, Hiring procedure]
      records: [Completed background checks for recent hires, Reference check notes]
      risk: trusting someone whose identity or history makes them unfit for the role
      remedy: Decide which background checks each role needs and complete them before the start date.
      steps:
        - Write down the checks for each kind of role, what local law allows and when they are repeated.
        - Add the checks to the hiring checklist for employees and contractors.
        - Check the next hire and record the date and outcome.
      request: Send your rules for background checks and proof that they were completed for two recent hires. Remove personal details from the results.

    - id: "A.6.2"
      title: Terms and conditions of employment
      weight: 5
      topic: hiring
      owner: Head of people
      asks: Contracts with the people who work for the organization say what each side must do to keep information secure.
      points:
        - Employment contracts and contractor agreements include security duties, such as following the security policies.
        - The terms say what the organization is responsible for, such as protecting the worker's own personal data.
        - New hires accept the terms before they are given access to company information.
      documents: [Employment contract template, Contractor agreement template, Employee handbook]
      records: [Signed contracts of recent hires]
      risk: staff not being bound by the security rules
      remedy: Put security duties into employment and contractor agreements and have them signed before work begins.
      steps:
        - Add a security clause to each contract template.
        - Have current staff whose contracts lack the clause sign an addendum, and file the copies.
      request: Send your employment and contractor agreement templates and one signed example of each, with pay details removed.

    - id: "A.6.3"
      title: Information security awareness, education and training
      weight: 8
      topic: training
      owner: Security lead
      asks: Staff, and outsiders whose work calls for it, are taught the security they need for their job and are kept up to date as threats and policies change.
      points:
        - New employees and relevant contractors complete security awareness training when they join.
        - Refresher training is given at planned intervals on subjects such as phishing, passwords and handling data.
        - People in specialist roles, such as administrators and developers, get security training for that role.
        - Staff are briefed on changes to the security policies and procedures that affect their work.
        - Completion of training is tracked, and understanding is checked, for example with a quiz.
      documents: [Security awareness and training policy, Training plan and course content]
      records: [Training completion report, Quiz or phishing simulation results]
      risk: staff falling for scams or making mistakes because nobody taught them
      remedy: Train everyone in security when they join and on a schedule after that, and track who has finished.
      steps:
        - Choose a course for all staff and extra content for specialist roles.
        - Add the training to onboarding and set a date for refreshers.
        - Run the first round, chase anyone overdue and keep the completion report.
      request: Send an outline of your security training and a report showing who completed it and when, including recent joiners.

    - id: "A.6.4"
      title: Disciplinary process
      weight: 4
      topic: conduct
      owner: Head of people
      asks: There is a written process for dealing with people who break the security policies, and they know about it.
      points:
        - A written disciplinary procedure covers breaches of security policy by employees and others who are bound by it.
        - The facts are established first, and the sanction, from a warning up to termination, fits the seriousness of the breach.
        - Staff are told that violating the policies can lead to disciplinary action.
      documents: [Disciplinary procedure, Employee handbook]
      records: [Handbook acknowledgements, Anonymized disciplinary case records]
      risk: breaches of policy being ignored or handled unfairly
      remedy: Adopt a disciplinary procedure that covers security breaches and tell everyone about it.
      steps:
        - Write down who investigates a breach, who decides and which sanctions are possible.
        - Share the procedure with staff and keep their acknowledgements.
      request: Send your disciplinary procedure and show how staff were told about it. If it has been used for a security matter, add an anonymized example.

    - id: "A.6.5"
      title: Responsibilities after termination or change of employment
      weight: 5
      topic: hiring
      owner: Head of people
      asks: People who leave or change role are told which security duties still bind them, and the organization holds them to those duties.
      points:
        - Contracts name the obligations, such as confidentiality and intellectual property, that continue after employment ends.
        - Departing employees and contractors are reminded of their continuing obligations in an exit interview or letter.
        - The security responsibilities of someone who leaves or changes role are handed to a named successor.
      documents: [Offboarding procedure, Contract clauses that survive termination]
      records: [Exit letters or acknowledgements, Completed offboarding checklists]
      risk: former staff disclosing information, or their security duties being dropped
      remedy: Remind leavers and movers in writing of what still binds them, and hand over their security duties.
      steps:
        - Check that contracts say which obligations outlast the job.
        - Add a written reminder and a handover of duties to the offboarding and role change checklists.
        - Use them for the next leaver and keep the completed checklist.
      request: Send your offboarding checklist and the exit letter or acknowledgement for one recent leaver.

    - id: "A.6.6"
      title: Confidentiality or non-disclosure agreements
      weight: 5
      topic: hiring
      owner: Legal or compliance lead
      asks: Staff and outsiders who see confidential information sign an agreement to keep it secret, and its wording is kept fit for purpose.
      points:
        - Employees and contractors sign a non-disclosure agreement (NDA) or a confidentiality clause.
        - Vendors, partners and other outsiders sign an NDA before confidential information is shared with them.
        - The agreement says what is confidential, how it may be used and how long the duty lasts.
        - The NDA wording is reviewed at planned intervals and when needs change.
      documents: [NDA templates, Confidentiality clause of the employment contract]
      records: [Signed NDAs, Record of the last template review]
      risk: confidential information being passed on with no legal recourse
      remedy: Have everyone who sees confidential information sign an NDA first, and review the wording on a schedule.
      steps:
        - Prepare NDA wording for staff and for outside parties, with a review date.
        - Find who has not signed, collect their signatures and file the agreements.
      request: Send your NDA templates with the date they were last reviewed, and signed examples for one employee and one outside party.

    - id: "A.6.7"
      title: Remote working
      weight: 6
      topic: devices
      owner: Head of IT
      asks: Information stays protected when people work from home, while travelling or anywhere else away from the office.
      points:
        - A remote work policy says who may work remotely, from where and on which devices.
        - Remote workers reach company systems over a secure connection, such as a VPN or zero trust access.
        - Staff follow rules for securing home networks and using public Wi-Fi.
        - Remote workers keep screens, calls and papers away from family, visitors and the public.
      documents: [Remote work policy]
      records: [Remote work policy acknowledgements, Remote access settings]
      risk: information being exposed at home, in public or over untrusted networks
      remedy: Set rules for working remotely and give staff a secure way to connect.
      steps:
        - Write rules for home working, travel and public Wi-Fi.
        - Set up secure remote access to company systems.
        - Have remote workers acknowledge the rules and keep the record.
      request: Send your remote work policy and a screenshot showing how remote connections to company systems are secured.

    - id: "A.6.8"
      title: Information security event reporting
      weight: 7
      topic: incidents
      owner: Security lead
      asks: Everyone has an easy way to report a security problem that they see or suspect, and knows to use it quickly.
      points:
        - There is a known channel for reporting security concerns, such as an email address, chat channel or form.
        - Employees and contractors must report suspected incidents and weaknesses as soon as they notice them.
        - Staff are told what to report, such as phishing emails, lost devices and data sent to the wrong person.
      documents: [Incident reporting procedure, Staff guidance on what to report]
      records: [Security reports raised by staff, Announcement of the reporting channel]
      risk: incidents growing worse because nobody reported the first signs
      remedy: Give staff one simple channel for security reports and tell them when to use it.
      steps:
        - Set up the channel and name who watches it.
        - Tell everyone what to report and how.
        - Send a test report and keep the record of its receipt.
      request: Send the instructions that tell staff how to report a security concern, and one or two recent reports if there have been any.

- group: Physical controls
  requirements:
    - id: "A.7.1"
      title: Physical security perimeters
      weight: 4
      topic: premises
      owner: Office or facilities manager
      asks: The places that hold information and equipment have a defined boundary that keeps outsiders out.
      points:
        - The boundaries of offices, server rooms and other protected areas are defined, for example on a floor plan.
        - Walls, exterior doors and windows form a solid barrier and are locked when the site is unattended.
        - Where a landlord or data centre provides the perimeter, it is clear which barriers are theirs.
      documents: [Physical security policy, Floor plan showing protected areas]
      records: [Site inspection notes, Photographs of doors and barriers]
      risk: intruders getting into the premises through a weak boundary
      remedy: Define the boundary of each site and fix its weak spots.
      steps:
        - Mark the public, staff-only and restricted areas on a plan of each site.
        - Walk the boundary, repair weak doors, windows and locks, and record the inspection.
      request: Send a floor plan or description of each site showing its protected areas. If you have no premises, say so and name who hosts your systems.

    - id: "A.7.2"
      title: Physical entry
      weight: 5
      topic: premises
      owner: Office or facilities manager
      asks: Only people with permission can get into offices and restricted areas, and visitors and deliveries are controlled.
      points:
        - Entry to offices and restricted areas needs a badge, key or door code issued to an approved person.
        - The list of badge and key holders is reviewed, and lost or unneeded badges are cancelled.
        - Visitors sign in, are identified and are escorted.
        - Entry to restricted areas is recorded in a door log or logbook.
        - Deliveries are received without letting couriers into working areas.
      documents: [Physical security policy, Visitor procedure]
      records: [List of badge and key holders, Visitor log, Door access logs]
      risk: strangers or former staff walking into the premises
      remedy: Control each entrance, track who holds keys and badges, and sign visitors in.
      steps:
        - List the entrances and everyone who holds a key, badge or code.
        - Start a visitor log and set rules for escorts and deliveries.
        - Review the holders, cancel what is not needed and keep the result.
      request: Send the list of people who hold keys or badges, and a recent extract from your visitor log.

    - id: "A.7.3"
      title: Securing offices, rooms and facilities
      weight: 3
      topic: premises
      owner: Office or facilities manager
      asks: Offices and rooms are laid out and secured to suit what is kept or discussed in them.
      points:
        - Rooms that hold sensitive records or equipment are lockable and away from public areas.
        - Confidential work and meetings cannot be seen or overheard from outside.
        - Signs and public directories do not reveal where sensitive rooms are.
      documents: [Physical security policy, Office layout]
      records: [Office walkthrough checklist, Photographs of secured rooms]
      risk: sensitive rooms being easy to find, enter or overhear
      remedy: Lock sensitive rooms and shield them from public view and hearing.
      steps:
        - Identify the rooms used for sensitive records, equipment or conversations.
        - Fit locks, blinds or soundproofing where needed and record a walkthrough.
      request: Send photographs or a short description of how rooms that hold sensitive records or equipment are secured.

    - id: "A.7.4"
      title: Physical security monitoring
      weight: 4
      topic: premises
      owner: Office or facilities manager
      asks: The premises are watched at all times, by people or by equipment, so that a break-in is noticed.
      points:
        - An intruder alarm, CCTV or guards cover the premises, including outside working hours.
        - Alarms go to a named person or monitoring company that responds.
        - Alarms and cameras are tested and protected from tampering.
        - Camera footage is restricted to named people and kept for a set period that the law allows.
      documents: [Physical security policy, Alarm or CCTV service agreement]
      records: [Alarm test records, Alarm activation log, CCTV retention settings]
      risk: a break-in going unnoticed
      remedy: Cover the premises with an alarm, cameras or guards and name who responds.
      steps:
        - Find out what the landlord already monitors and cover the gaps.
        - Name who responds to an alarm and who may view footage.
        - Test the alarm and cameras and keep the result.
      request: Send a description of the alarms, cameras or guards at your premises, and the most recent test or service record.

    - id: "A.7.5"
      title: Protecting against physical and environmental threats
      weight: 4
      topic: premises
      owner: Office or facilities manager
      asks: Sites are protected against fire, flood, storms and other physical harm, whether natural, accidental or deliberate.
      points:
        - The hazards at each site, such as fire, flooding, storms and vandalism, have been assessed.
        - Smoke detectors and fire extinguishers or suppression are installed and inspected.
        - Other hazards that matter at the site have their own protection, such as water leak sensors or surge protectors.
      documents: [Physical security policy, Site hazard or fire risk assessment]
      records: [Fire alarm and extinguisher inspection records, Data centre assurance report]
      risk: fire, water or a natural disaster destroying equipment and records
      remedy: Assess the hazards at each site and protect against those that matter.
      steps:
        - List the natural and human hazards for each site.
        - Install the missing detection and protection, or confirm that the landlord provides it.
        - Have it inspected and keep the certificates.
      request: Send your assessment of fire, flood and similar hazards, and the latest inspection records for fire alarms and extinguishers.

    - id: "A.7.6"
      title: Working in secure areas
      weight: 2
      topic: premises
      owner: Office or facilities manager
      asks: People who work inside a restricted area, such as a server room, follow rules for what they may do there.
      points:
        - Rules for working in secure areas are written down and given to those who enter.
        - Work in a secure area is supervised where the risk calls for it, and the area is locked when empty.
        - Photography, recording and personal devices are restricted in secure areas.
      documents: [Rules for secure areas, Physical security policy]
      records: [Acknowledgements of the secure area rules, Log of supervised work]
      risk: damage or spying by people allowed inside a restricted area
      remedy: Set rules for behaviour in secure areas and brief everyone who works there.
      steps:
        - Decide which areas count as secure and write their rules.
        - Post the rules, brief those who enter and record the briefing.
      request: Send the rules for working in your server room or other restricted areas, or tell us that you have no such areas.

    - id: "A.7.7"
      title: Clear desk and clear screen
      weight: 4
      topic: devices
      owner: Security lead
      asks: Sensitive papers, portable drives and screens are not left where others can read or take them.
      points:
        - A clean desk rule requires confidential papers and USB drives to be locked away when not in use.
        - Staff lock their screen when they step away, and screens lock automatically after a set idle time.
        - Printouts are collected straight away and whiteboards are wiped after use.
        - The rules are enforced, for example through spot checks.
      documents: [Clear desk and clear screen policy]
      records: [Screen lock settings, Spot check results]
      risk: passers-by reading or taking information left unattended
      remedy: Adopt clear desk rules and turn on automatic screen lock everywhere.
      steps:
        - Publish the rules and provide lockable storage.
        - Set an automatic screen lock on every computer.
        - Carry out a spot check and note the findings.
      request: Send your clear desk and clear screen rules and a screenshot of the screen lock setting that you enforce.

    - id: "A.7.8"
      title: Equipment siting and protection
      weight: 3
      topic: equipment
      owner: Head of IT
      asks: Equipment is placed where it is safe from tampering, onlookers and everyday damage.
      points:
        - Servers and network equipment are kept in a locked rack or cabinet away from foot traffic.
        - Screens and printers that handle sensitive data are positioned so that onlookers cannot read them.
        - Equipment is kept clear of heat, damp, dust, food and drink.
      documents: [Physical security policy, Equipment placement rules]
      records: [Photographs of racks and cabinets, Equipment room inspection or temperature records]
      risk: badly placed equipment being damaged or tampered with
      remedy: Move important equipment to locked, clean, cool and dry locations.
      steps:
        - Check where each server, network device and printer stands.
        - Move or lock up what is exposed and record the result with photographs.
      request: Send photographs or a description of where your servers and network equipment are kept, or tell us that you have none of your own.

    - id: "A.7.9"
      title: Security of assets off-premises
      weight: 4
      topic: equipment
      owner: Head of IT
      asks: Laptops and other assets are protected from loss, theft and damage while they are away from the organization's sites.
      points:
        - Devices taken off site are not left unattended in cars or public places.
        - The organization knows who holds equipment that is off site, and approves its removal where needed.
        - A lost or stolen device can be locked or wiped remotely.
        - Equipment installed at outside locations, if any, is secured against theft and tampering.
      documents: [Rules for equipment off site and while travelling, Acceptable use policy]
      records: [Equipment sign-out or assignment records, Remote wipe settings]
      risk: equipment being lost or stolen away from the office
      remedy: Set rules for looking after equipment off site and track who has it.
      steps:
        - Write rules for carrying and storing equipment away from the office.
        - Turn on remote lock and wipe for portable devices.
        - Record who holds each item that is off site.
      request: Send your rules for taking equipment off site and the record of who currently holds it.

    - id: "A.7.10"
      title: Storage media
      weight: 4
      topic: equipment
      owner: Head of IT
      asks: USB drives, disks, tapes and other media are looked after from purchase to destruction, according to how sensitive their contents are.
      points:
        - Removable media such as USB drives are either banned or allowed only under stated conditions.
        - Media that hold confidential data are encrypted or locked away.
        - Media are packed securely and tracked when shipped or carried between sites.
        - Drives, tapes and paper that are no longer needed are shredded or destroyed, and the destruction of sensitive items is logged.
      documents: [Removable media policy, Media handling and disposal procedure]
      records: [Media register, USB restriction settings, Media destruction log]
      risk: data escaping on lost, stolen or discarded media
      remedy: Limit removable media, protect what is allowed and destroy it securely afterwards.
      steps:
        - Decide which media are allowed and how they are stored, shipped and destroyed.
        - Block or encrypt USB storage on company devices.
        - List the media that hold sensitive data and log each disposal.
      request: Send your rules for USB drives and other media, any setting that enforces them, and any recent record of media being destroyed.

    - id: "A.7.11"
      title: Supporting utilities
      weight: 3
      topic: premises
      owner: Office or facilities manager
      asks: Systems are protected against the loss of electricity, cooling, internet lines and other services that they depend on.
      points:
        - Equipment that must keep running has backup power, such as a UPS or generator.
        - Power, cooling and telecoms equipment is inspected and tested at planned intervals.
        - A utility failure raises an alert, and there is a fallback, such as a second internet line, where an outage would matter.
      documents: [Physical security policy, Description of power and cooling arrangements]
      records: [UPS or generator test records, Data centre assurance report]
      risk: a power cut or cooling failure stopping systems or corrupting data
      remedy: Provide and test fallback power and connections for equipment that must keep running.
      steps:
        - List the utilities on which important equipment depends.
        - Add backup power or a second line where needed, or confirm that the provider has them.
        - Test the fallback and keep the result.
      request: Send a description of your backup power and internet arrangements with their latest test, or your hosting provider's report that covers them.

    - id: "A.7.12"
      title: Cabling security
      weight: 2
      topic: premises
      owner: Head of IT
      asks: Network and power cables are safe from being tapped, cut or disturbed.
      points:
        - Cables run through conduit, floors or ceilings where they cannot easily be reached or damaged.
        - Patch panels and wiring closets are locked.
        - Cables are labelled, and data cables are kept apart from power cables where interference is a concern.
      documents: [Physical security policy, Cabling plan]
      records: [Photographs of patch panels and cable runs, Cabling inspection notes]
      risk: cables being tapped, cut or unplugged
      remedy: Enclose exposed cables and lock the places where they end.
      steps:
        - Trace the cabling that you control and note what is exposed.
        - Cover and label the cables, lock the patch panels and record an inspection.
      request: Send photographs of your network cabinet and cabling, or tell us who is responsible for them if you are not.

    - id: "A.7.13"
      title: Equipment maintenance
      weight: 3
      topic: equipment
      owner: Head of IT
      asks: Equipment is serviced and repaired so that it keeps working, without exposing the data on it.
      points:
        - Hardware is serviced as its manufacturer advises.
        - Repairs are done by approved technicians, who are supervised on site.
        - Data is removed or protected before a device goes out for repair, and the device is checked on its return.
        - Faults, servicing and repairs are recorded.
      documents: [Equipment maintenance procedure, Support or warranty contracts]
      records: [Maintenance log, Repair tickets]
      risk: hardware failing from neglect or leaking data during repair
      remedy: Service equipment on a schedule through approved technicians and log the work.
      steps:
        - List the equipment that needs servicing and who may do it.
        - Write down how data is protected during a repair.
        - Start a maintenance log and enter the latest work.
      request: Send your maintenance schedule or support contracts, and the record of one recent service or repair.

    - id: "A.7.14"
      title: Secure disposal or re-use of equipment
      weight: 5
      topic: equipment
      owner: Head of IT
      asks: Before a device is thrown away, sold, returned or reissued, someone confirms that nothing confidential, and no software under licence, is left on it.
      points:
        - Laptops, phones, servers and printers are securely wiped, or their drives destroyed, before disposal or reuse.
        - Someone verifies that the data and licensed software are gone before the device is released.
        - Each disposal is recorded, with a certificate of destruction when a vendor does the work.
      documents: [Equipment disposal and reuse procedure]
      records: [Device wipe records, Certificates of destruction]
      risk: data being recovered from discarded or reissued devices
      remedy: Wipe or destroy the storage in every device before it changes hands, and keep proof.
      steps:
        - Choose a wiping or destruction method for each kind of device.
        - Hold retired devices in a locked place until the wipe is verified.
        - Process those now waiting and record each serial number and outcome.
      request: Send your procedure for retiring or reissuing devices, and the wipe record or destruction certificate for a recent one.

- group: Technological controls
  requirements:
    - id: "A.8.1"
      title: User endpoint devices
      weight: 8
      topic: devices
      owner: Head of IT
      asks: The laptops, desktops and phones used for work are secured so that the information on them, or reached through them, is safe.
      points:
        - Devices used for work are registered and held to security rules, for example through mobile device management (MDM).
        - Laptops and phones have full disk encryption and need a password, PIN or biometric to unlock.
        - Devices run a supported operating system with automatic updates and the local firewall turned on.
        - Personal devices (BYOD) are either barred from company data or allowed under stated conditions.
      documents: [Endpoint or mobile device policy, BYOD rules]
      records: [Device compliance report, Disk encryption status report]
      risk: a lost or compromised laptop or phone exposing company data
      remedy: Set minimum security settings for every work device and check that each one meets them.
      steps:
        - Write the minimum settings for company and personal devices.
        - Enrol the devices in a management tool, or check each by hand.
        - Fix those that fall short and keep a compliance report.
      request: Send your device policy and a report of all work laptops and phones showing their encryption and update status.

    - id: "A.8.2"
      title: Privileged access rights
      weight: 9
      topic: access
      owner: Head of IT
      asks: Administrator rights go only to the few people who need them, and their use is kept under control.
      points:
        - Admin, root and other privileged access is approved for named people who need it for their job.
        - Administrators use a separate account or temporary elevation for admin tasks, not for everyday work.
        - A list of privileged accounts is kept and reviewed at planned intervals.
        - Root, break-glass and other shared admin accounts are locked down, and each use can be traced to a person.
      documents: [Access control policy, Privileged access procedure]
      records: [List of administrators for each system, Approvals of admin access, Last review of privileged accounts]
      risk: a misused or stolen administrator account giving control of whole systems
      remedy: Cut administrator rights to the minimum, approve each grant and review them on a schedule.
      steps:
        - List the privileged accounts in each system and remove those not needed.
        - Separate admin use from daily use and lock away root credentials.
        - Review the remaining accounts and keep the sign-off.
      request: Send the list of administrators for your main systems, the approval for one of them and your latest review of that list.

    - id: "A.8.3"
      title: Information access restriction
      weight: 8
      topic: access
      owner: Head of IT
      asks: Systems are set up so that people can see and change only the information that the access rules allow them.
      points:
        - Applications, databases and shared drives enforce permissions by role or group, on a need-to-know basis.
        - Rights to read, edit, delete and export data are granted separately where the difference matters.
        - Sensitive data cannot be reached anonymously or through public links and open storage buckets.
      documents: [Access control policy, Role and permission matrix]
      records: [Permission settings of key systems, Report of public and external sharing]
      risk: sensitive information being open to people with no need for it
      remedy: Set permissions in each system to match the access rules and close public access to sensitive data.
      steps:
        - Decide which roles may read or change each set of sensitive data.
        - Apply those permissions and turn off open sharing.
        - Check the settings against the rules and keep the export.
      request: Send an export or screenshots of the roles and permissions in the systems that hold your most sensitive data, including file sharing settings.

    - id: "A.8.4"
      title: Access to source code
      weight: 6
      topic: development
      owner: Head of engineering
      asks: The organization controls who can view and who can change its source code and the tools and packages used to build it.
      points:
        - Source code is kept in version control, in repositories that are private unless publication is approved.
        - Read and write access to each repository is limited to the people who need it.
        - Write access is controlled, for example with branch protection, and each commit can be traced to its author.
        - Access to build pipelines and package registries is restricted.
      documents: [Secure development policy, Repository access rules]
      records: [Repository member and permission list, Branch protection settings]
      risk: source code being stolen or secretly altered
      remedy: Limit repository and pipeline access to those who need it and protect the main branches.
      steps:
        - List the repositories and build tools, and who can read or write to each.
        - Remove extra access and turn on branch protection.
        - Export the resulting permissions and keep them.
      request: Send the list of people with access to your code repositories, with their permission level, and your branch protection settings.

    - id: "A.8.5"
      title: Secure authentication
      weight: 9
      topic: sign-in
      owner: Head of IT
      asks: Systems confirm who is signing in, with a method strong enough for the information behind the login.
      points:
        - Multi-factor authentication (MFA) is required where the risk calls for it, such as for remote access, admin accounts and critical systems.
        - Users sign in through an approved method, such as single sign-on (SSO), passkeys or a password with a second factor.
        - Repeated failed login attempts lead to account lockout or rate limiting.
        - Idle sessions time out and the user must sign in again.
        - Login pages hide the password, send it encrypted and do not reveal which detail was wrong.
      documents: [Authentication or password policy, Access control policy]
      records: [MFA enforcement settings and enrolment report, Lockout and session timeout settings]
      risk: attackers signing in with stolen or guessed passwords
      remedy: Enforce MFA on important systems and limit failed logins and idle sessions.
      steps:
        - List the systems in scope and how people sign in to each.
        - Turn on MFA, lockout and session timeouts, through single sign-on where possible.
        - Export an MFA enrolment report and close or record each exception.
      request: Send screenshots of the MFA, lockout and session settings of your identity provider and main systems, and a report of who is enrolled in MFA.

    - id: "A.8.6"
      title: Capacity management
      weight: 4
      topic: operations
      owner: Operations lead
      asks: The organization tracks how much of its computing and other resources it uses, and adds more before they run out.
      points:
        - CPU, memory, storage and bandwidth use is monitored, with alerts at set thresholds.
        - Future demand is forecast for systems and, where it matters, for staff and space.
        - Resources are scaled up or freed, by hand or through autoscaling, before limits are reached.
      documents: [Capacity management procedure, Capacity plan]
      records: [Utilization dashboards and alerts, Capacity review notes]
      risk: services slowing or stopping because resources run out
      remedy: Monitor resource use, alert before limits are reached and plan for growth.
      steps:
        - Set usage alerts on the resources behind critical services.
        - Compare usage with expected growth and record what will be added.
      request: Send a screenshot of your capacity monitoring and alert thresholds, and your latest forecast or scaling settings.

    - id: "A.8.7"
      title: Protection against malware
      weight: 8
      topic: devices
      owner: Head of IT
      asks: Computers are defended against viruses, ransomware and other malware, and users know how to avoid it.
      points:
        - Antivirus or endpoint detection and response (EDR) runs on the computers and servers that are exposed to malware.
        - The protection updates itself and users cannot turn it off.
        - Email attachments, downloads and uploaded files are scanned for malware.
        - Detected malware is quarantined and followed up.
        - Staff are taught to recognize malicious attachments and links.
      documents: [Malware protection policy]
      records: [Antivirus or EDR coverage report, Recent malware alerts and their outcome]
      risk: ransomware or other malware stealing or destroying data
      remedy: Run up-to-date malware protection on all exposed devices and teach staff the warning signs.
      steps:
        - Deploy or turn on malware protection, with automatic updates and email scanning.
        - Name who handles detections, and brief staff on malicious files and links.
        - Compare coverage with the device list and keep the report.
      request: Send a report from your antivirus or EDR tool showing which devices are covered and up to date, and how one recent detection was handled, if there was one.

    - id: "A.8.8"
      title: Management of technical vulnerabilities
      weight: 9
      topic: vulnerabilities
      owner: Security lead
      asks: The organization finds out about security flaws in the technology that it uses, judges how exposed it is and deals with them in good time.
      points:
        - Vendor security advisories are followed for the software and libraries in use.
        - Systems are checked for known flaws, for example by vulnerability scans, dependency scans or penetration tests.
        - Each vulnerability is rated by severity and exposure and given a deadline for remediation.
        - Security patches are applied within the deadline and the fix is confirmed.
        - A vulnerability that cannot be patched is mitigated, or its risk is accepted in writing.
      documents: [Vulnerability management policy, Patch management procedure]
      records: [Recent vulnerability scan results, Remediation tickets, Penetration test report]
      risk: attackers exploiting known flaws that were left unpatched
      remedy: Look for vulnerabilities on a schedule and fix them within deadlines set by severity.
      steps:
        - Set remediation deadlines for each severity and name who patches what.
        - Subscribe to advisories and start scanning systems and dependencies.
        - Fix the most serious findings and keep the rescan that confirms it.
      request: Send your patching deadlines, your latest vulnerability scan or penetration test report, and tickets showing when its serious findings were fixed.

    - id: "A.8.9"
      title: Configuration management
      weight: 7
      topic: configuration
      owner: Head of IT
      asks: Secure settings for devices, software, cloud services and networks are written down, applied and checked over time.
      points:
        - A baseline configuration or hardening standard is documented for each kind of system, for example from CIS Benchmarks.
        - New systems are built from the baseline, for example with standard images or infrastructure as code.
        - Systems are hardened, with unsafe default settings changed and unneeded services and accounts disabled.
        - Actual settings are compared with the baseline, and configuration drift is corrected.
        - Baselines are reviewed at planned intervals and when technology changes.
      documents: [Configuration management policy, Hardening standards or baselines]
      records: [Configuration compliance or drift report, Version history of infrastructure code]
      risk: default or mistaken settings leaving systems open to attack
      remedy: Define secure baselines, build systems from them and check for drift.
      steps:
        - Write a baseline for each main kind of system, with a review date.
        - Apply the baselines to existing and new systems.
        - Compare live settings with them and record the corrections.
      request: Send your hardening standards or configuration templates, and a recent check of live systems against them.

    - id: "A.8.10"
      title: Information deletion
      weight: 6
      topic: data-handling
      owner: Head of IT
      asks: Data is deleted from systems, devices and cloud services once there is no longer a reason to keep it.
      points:
        - Data is deleted when its retention period ends or when a contract or the law requires it.
        - The deletion method prevents recovery of sensitive data and takes account of copies and backups.
        - Cloud providers and other vendors must erase the company's data once the reason for holding it has passed.
        - Deletions are recorded or confirmed.
      documents: [Data retention and deletion policy, Data deletion procedure]
      records: [Deletion logs or tickets, Automatic expiry settings, Vendor confirmations of deletion]
      risk: old data being exposed in a breach or kept unlawfully
      remedy: Delete data securely when its retention period ends and keep a record of doing so.
      steps:
        - Write down when and how data is deleted in each system and at each vendor.
        - Automate expiry where possible and schedule the rest.
        - Delete what is already overdue and log it.
      request: Send your data deletion rules and proof of one recent deletion, such as the data of a former customer.

    - id: "A.8.11"
      title: Data masking
      weight: 4
      topic: data-handling
      owner: Head of engineering
      asks: Sensitive values, especially personal data, are hidden or replaced where the access rules, business needs or the law say that they should not be seen in full.
      points:
        - The organization has decided which data must be masked, where and from whom.
        - Sensitive fields are masked, redacted, tokenized or pseudonymized in screens, logs and reports that do not need the real values.
        - The ability to unmask data is restricted, and anonymized data is checked for the chance of identifying someone.
      documents: [Data masking rules, Data handling policy]
      records: [Masking or redaction settings, Samples of masked output]
      risk: people seeing sensitive details that their task does not need
      remedy: Mask or pseudonymize sensitive fields wherever the real values are not needed.
      steps:
        - List the sensitive fields and the screens, logs and exports that show them.
        - Apply masking and limit who can reverse it.
        - Check the output and keep a sample.
      request: Send your rules for masking or anonymizing data and a screenshot of masked data in a system, log or report.

    - id: "A.8.12"
      title: Data leakage prevention
      weight: 5
      topic: data-handling
      owner: Security lead
      asks: Measures are in place to notice and stop sensitive information leaving the organization without permission.
      points:
        - The sensitive data at risk and the ways it could leak, such as email, file sharing, uploads and USB, are identified.
        - Data loss prevention (DLP) rules or other restrictions block or flag risky sharing, forwarding and bulk downloads.
        - Alerts about possible data leaks are reviewed and acted on.
      documents: [Data loss prevention policy, Data handling policy]
      records: [DLP rules or sharing restrictions, Leak alerts and their follow-up]
      risk: sensitive data being sent or copied out unnoticed
      remedy: Restrict and watch the routes by which sensitive data could leave.
      steps:
        - Name the data that must not leak and its likely routes out.
        - Turn on sharing limits or DLP rules for those routes.
        - Review the first alerts and record the outcome.
      request: Send the settings that block or flag sensitive data leaving through email, file sharing or devices, and a recent alert if there is one.

    - id: "A.8.13"
      title: Information backup
      weight: 9
      topic: backups
      owner: Head of IT
      asks: The organization follows a backup policy that keeps copies of its data and of the software and systems behind it, and tests show that they can be restored.
      points:
        - A backup policy says what is backed up, how often and how long copies are kept.
        - Backups run as scheduled, and failed jobs are noticed and fixed.
        - Backup copies are stored apart from the original, such as off site or in another region.
        - Backups are protected from being read, changed or deleted, for example by encryption and immutable storage.
        - Restores from backup are tested at planned intervals.
      documents: [Backup policy, Restore procedure]
      records: [Backup schedule and job history, Result of the last restore test]
      risk: losing data for good after a failure, mistake or ransomware attack
      remedy: Back up important data automatically to a separate, protected place and test restoring it.
      steps:
        - Agree what is backed up, how often and for how long, including data in SaaS tools.
        - Set up the backups with a separate copy and failure alerts.
        - Restore from a backup and record the result and the time taken.
      request: Send your backup policy, recent backup job history and the record of your last restore test.

    - id: "A.8.14"
      title: Redundancy of information processing facilities
      weight: 6
      topic: continuity
      owner: Head of IT
      asks: Systems have enough spare or duplicate parts to stay as available as the business needs them to be.
      points:
        - The uptime needed from each important service is known.
        - Single points of failure are removed where that uptime demands it, for example with replicas, load balancing or multiple availability zones.
        - Failover to the standby component or site is tested.
      documents: [Architecture diagram showing redundancy, Availability targets]
      records: [Replication or multi-zone settings, Failover test results]
      risk: one failed component taking a whole service down
      remedy: Duplicate the components that critical services cannot do without and test the failover.
      steps:
        - Set an availability target for each critical service and find its single points of failure.
        - Add redundancy where the target needs it.
        - Run a failover test and keep the result.
      request: Send a diagram or settings showing how your critical systems are duplicated, and the result of your last failover test.

    - id: "A.8.15"
      title: Logging
      weight: 8
      topic: logging
      owner: Head of IT
      asks: Systems keep a record of important activity and errors, and those logs are stored safely and examined.
      points:
        - Audit logs record logins, failed access attempts, admin actions, permission changes and system errors.
        - Each log entry shows who did what, when and from where.
        - Logs are retained for a defined period, for example in a central log store.
        - Access to logs is restricted, and users, including administrators, cannot alter or delete the record of their own actions.
        - Logs are reviewed or analysed, by a person or a tool.
      documents: [Logging and monitoring policy]
      records: [Sample audit logs, Log retention and access settings, Log review records]
      risk: being unable to tell what happened during an incident
      remedy: Turn on audit logging in key systems, protect and retain the logs, and review them.
      steps:
        - Decide which events each system logs and for how long they are kept.
        - Send the logs to a store where they cannot be altered.
        - Carry out a first log review and record the findings.
      request: Send a sample of audit logs from your main systems, their retention and access settings, and a record of a recent log review. Remove sensitive values from the sample.

    - id: "A.8.16"
      title: Monitoring activities
      weight: 7
      topic: logging
      owner: Security lead
      asks: The organization watches for unusual activity across its IT, from network traffic to application use, and looks into anything that could be an incident.
      points:
        - Production systems, networks and accounts are monitored for suspicious activity, for example with a SIEM, intrusion detection or cloud threat detection.
        - Alert rules flag departures from normal activity, such as unusual logins or traffic, and are tuned over time.
        - Security alerts reach a named person, who investigates and escalates possible incidents.
      documents: [Logging and monitoring policy, Alert handling procedure]
      records: [List of alert rules, Recent alerts with investigation notes]
      risk: an attack continuing because nobody notices it
      remedy: Set alerts for suspicious activity and have a named person investigate each one.
      steps:
        - Decide which systems to watch and what counts as unusual in them.
        - Turn on detection and route the alerts to a named responder.
        - Trigger a test alert and record how it was handled.
      request: Send the list of your security alerts and who receives them, and two recent alerts showing what was done.

    - id: "A.8.17"
      title: Clock synchronization
      weight: 2
      topic: logging
      owner: Head of IT
      asks: All systems take their time from an agreed source, so that timestamps in different logs line up.
      points:
        - An approved time source is named, such as an NTP server or the cloud provider's time service.
        - Servers, network devices and laptops synchronize their clocks with it automatically.
      documents: [Logging policy or configuration standard naming the time source]
      records: [NTP settings and synchronization status of sample systems]
      risk: mismatched timestamps making logs unreliable in an investigation
      remedy: Synchronize every system clock with an approved time source.
      steps:
        - Choose the time source and add it to the standard build.
        - Check the synchronization status of each kind of system and keep the output.
      request: Send a screenshot or command output showing the time source of one server and one other device.

    - id: "A.8.18"
      title: Use of privileged utility programs
      weight: 4
      topic: access
      owner: Head of IT
      asks: Powerful tools that can get around a system's normal safeguards are available to only a few people and used under close control.
      points:
        - Utilities that can bypass controls, such as database consoles, debuggers, packet sniffers and remote admin tools, are identified.
        - Only approved people can run privileged utilities, and they are removed or disabled where not needed.
        - Use of privileged utilities is logged against a named user.
      documents: [Access control policy, List of approved admin tools and their users]
      records: [Permission settings for admin tools, Logs of sudo or admin tool use]
      risk: powerful system tools being used to bypass security controls
      remedy: Restrict tools that can bypass controls to named people and log their use.
      steps:
        - List the tools and who needs each.
        - Remove or block them for everyone else.
        - Turn on logging of their use and keep a sample.
      request: Send the list of powerful admin tools in use, who can run them and a sample log of their use.

    - id: "A.8.19"
      title: Installation of software on operational systems
      weight: 5
      topic: configuration
      owner: Head of IT
      asks: Software gets onto live servers and work computers only in a controlled way.
      points:
        - Only authorized administrators or the deployment pipeline can install or update software on production systems.
        - Software is approved and comes from a trusted source before it is installed.
        - What users may install on their computers is limited, for example by an approved software list or by removing local admin rights.
        - Installations on production systems are recorded, and the previous version can be put back.
      documents: [Software installation policy, Approved software list]
      records: [Installed software report, Installation or deployment logs]
      risk: unapproved or unsafe software running on live systems
      remedy: Limit who can install software and which software they can install.
      steps:
        - Publish an approved software list and a way to ask for additions.
        - Restrict installation rights on servers and laptops.
        - Compare installed software with the list and record what was removed.
      request: Send your rules on installing software, the settings that enforce them and a recent report of installed software.

    - id: "A.8.20"
      title: Networks security
      weight: 7
      topic: network
      owner: Head of IT
      asks: Office and cloud networks, and the devices that run them, are secured and looked after so that the information crossing them is safe.
      points:
        - Firewalls or security groups allow only the traffic that is needed, and their rules are reviewed.
        - Routers, switches and access points are hardened, and only authorized people can manage them.
        - Wi-Fi and other network connections are encrypted and require authentication.
        - The network has a named owner and an up-to-date network diagram.
      documents: [Network security policy, Network diagram]
      records: [Firewall or security group rules, Last firewall rule review, Wi-Fi security settings]
      risk: attackers reaching systems or intercepting data through the network
      remedy: Block unneeded network traffic, secure network devices and keep the diagram current.
      steps:
        - Draw the network and name who manages it.
        - Close unneeded ports and secure Wi-Fi and device admin pages.
        - Review the firewall rules and keep the result.
      request: Send your network diagram, your firewall or security group rules and the record of their last review.

    - id: "A.8.21"
      title: Security of network services
      weight: 4
      topic: network
      owner: Head of IT
      asks: The organization knows what security and service it needs from each network service, whether in-house or bought in, and checks that it gets them.
      points:
        - Network services, such as internet access, VPN, DNS, CDN and managed firewalls, are listed with their security requirements.
        - Security features and service levels, such as encryption, DDoS protection and uptime, are agreed with the provider and turned on.
        - The delivery of each network service is monitored against what was agreed.
      documents: [Network security policy, Network provider contracts and SLAs]
      records: [Provider service or uptime reports, Notes of a network service review]
      risk: relying on network services that are less secure or reliable than assumed
      remedy: Write down what each network service must provide and check that it does.
      steps:
        - List the network services and the security and uptime needed from each.
        - Compare those needs with the contracts and settings, and close the gaps.
        - Review each provider's performance and keep the notes.
      request: Send the list of your network services, the agreements or SLAs for the main ones and a recent check of their performance.

    - id: "A.8.22"
      title: Segregation of networks
      weight: 6
      topic: network
      owner: Head of IT
      asks: The network is split into zones so that trouble in one cannot spread freely to the others.
      points:
        - Networks are segmented by trust or purpose, for example with VLANs, VPCs or subnets.
        - Databases and other internal systems are in private segments, apart from internet-facing systems and office devices.
        - Traffic between segments is limited to what has been allowed.
        - Guest Wi-Fi is isolated from the company network.
      documents: [Network security policy, Network diagram showing segments]
      records: [VLAN or VPC and subnet settings, Rules for traffic between segments]
      risk: an attacker moving from one compromised device to everything else
      remedy: Divide the network into zones and allow only necessary traffic between them.
      steps:
        - Decide the zones and what may pass between them.
        - Move systems and guests into their zones and apply the rules.
        - Test that blocked paths are closed and keep the result.
      request: Send a diagram of your network segments and the settings that separate them, including any guest Wi-Fi.

    - id: "A.8.23"
      title: Web filtering
      weight: 4
      topic: network
      owner: Head of IT
      asks: The organization controls which websites staff can reach, to keep them away from harmful ones.
      points:
        - Rules say which kinds of website are off limits.
        - Known malware and phishing sites are blocked, for example by DNS filtering, a web proxy or managed browser settings.
        - Block lists are kept current, and exceptions need approval.
      documents: [Web filtering rules, Acceptable use policy]
      records: [Web or DNS filter settings, Report of blocked sites]
      risk: staff landing on websites that steal passwords or deliver malware
      remedy: Block malicious and prohibited websites on work devices, in the office and away from it.
      steps:
        - Decide which categories to block and who approves exceptions.
        - Turn on DNS or browser filtering for all work devices.
        - Try the filter's test page and keep a screenshot of the block.
      request: Send a screenshot of your web or DNS filtering settings showing what is blocked and on which devices.

    - id: "A.8.24"
      title: Use of cryptography
      weight: 8
      topic: encryption
      owner: Head of IT
      asks: The organization has rules on when and how to encrypt and how to look after keys, and follows them.
      points:
        - An encryption policy says which data must be encrypted and which algorithms and key lengths are accepted.
        - Sensitive data is encrypted at rest as the policy requires, for example with AES-256.
        - Sensitive data is encrypted in transit as the policy requires, for example with TLS.
        - Encryption keys are stored securely, such as in a key management service (KMS), and few people can use them.
        - Keys and certificates are generated, rotated, revoked and destroyed by a defined procedure.
      documents: [Encryption policy, Key management procedure]
      records: [Storage and database encryption settings, TLS configuration or scan, Key rotation records]
      risk: stolen or intercepted data being readable, or keys being lost or exposed
      remedy: Set rules for encryption and keys, and apply them to stored and transmitted data.
      steps:
        - Write down what is encrypted, with what, and who manages the keys.
        - Turn on encryption where it is missing and move keys into a managed store.
        - Check the settings and certificate expiry dates and keep the results.
      request: Send your encryption policy and screenshots showing encryption at rest, TLS settings and how keys are stored and rotated. Do not send any actual key.

    - id: "A.8.25"
      title: Secure development life cycle
      weight: 7
      topic: development
      owner: Head of engineering
      asks: Software and systems are built by a defined process that includes security from design to release.
      points:
        - A documented software development life cycle (SDLC) says which security activities belong to each stage.
        - Projects pass security checkpoints, such as a design review and a release check, before moving on.
        - The process applies to everyone who builds software or systems for the organization, and they know it.
      documents: [Secure development policy, Description of the development process]
      records: [A recent feature traced from design to release, Completed release checklists]
      risk: security being left out of the way software is built
      remedy: Write down the development process with its security checkpoints and use it for all work.
      steps:
        - Describe the stages of development and the security check in each.
        - Build the checks into ticket and pull request templates and brief the developers.
        - Take one feature through the process and keep the trail.
      request: Send your secure development policy and the tickets or documents showing one recent feature passing through its stages. Tell us if you develop no software.

    - id: "A.8.26"
      title: Application security requirements
      weight: 5
      topic: development
      owner: Head of engineering
      asks: Before an application is built or bought, its security needs are worked out, written down and agreed.
      points:
        - Security requirements are written into the specification or selection criteria of new and changed applications.
        - The requirements follow from the data, risks and laws involved, and cover matters such as login, permissions, audit trails and privacy.
        - Applications that handle payments or other online transactions have requirements against fraud and tampering.
        - A named person approves the requirements before the build or purchase.
      documents: [Secure development policy, Application security requirements checklist]
      records: [Approved specification with security requirements, Security criteria used in a software purchase]
      risk: building or buying applications that lack the protection they need
      remedy: Agree written security requirements at the start of each application build or purchase.
      steps:
        - Draw up a standard checklist of security requirements, for example from OWASP ASVS.
        - Use it for the next feature or purchase and keep the approved version.
      request: Send the security requirements for one application or feature that you recently built or bought, showing who approved them.

    - id: "A.8.27"
      title: Secure system architecture and engineering principles
      weight: 5
      topic: development
      owner: Head of engineering
      asks: The organization has written principles for designing secure systems, keeps them current and uses them in its designs.
      points:
        - Secure design principles, such as defence in depth, least privilege and secure defaults, are written down.
        - New systems and major redesigns are checked against the principles, for example in an architecture review or threat model.
        - The principles are revisited as technology and threats change.
      documents: [Secure engineering principles, System architecture description]
      records: [Architecture review notes, Threat models]
      risk: design flaws that are costly or impossible to fix later
      remedy: Adopt a short set of secure design principles and review designs against them.
      steps:
        - Write the principles with examples from your own systems, and set a review date.
        - Review the current architecture or next design against them and keep the notes.
      request: Send your secure design principles and one design review or threat model that applied them.

    - id: "A.8.28"
      title: Secure coding
      weight: 7
      topic: development
      owner: Head of engineering
      asks: Developers write code in ways that avoid common security flaws.
      points:
        - Developers follow secure coding standards that cover flaws such as injection and cross-site scripting, for example from the OWASP Top 10.
        - Code is checked against the secure coding standards through peer review or static analysis.
        - Passwords, API keys and other secrets are kept out of source code.
        - Open source and third-party libraries are vetted before use and kept up to date.
      documents: [Secure coding standard]
      records: [Pull requests with security review comments, Static analysis and secret scanning results]
      risk: coding mistakes that attackers can exploit
      remedy: Adopt a secure coding standard and check code against it before merging.
      steps:
        - Choose coding rules for your languages and take the developers through them.
        - Add static analysis, secret scanning and dependency checks to pull requests.
        - Fix the first findings and keep the reviewed pull requests.
      request: Send your secure coding guidelines, two recent reviewed pull requests and the output of any code scanning tool.

    - id: "A.8.29"
      title: Security testing in development and acceptance
      weight: 7
      topic: development
      owner: Head of engineering
      asks: New and changed systems are tested for security before they are accepted for live use.
      points:
        - The security tests needed before release, and the criteria for passing, are defined.
        - Security features, such as login and permission checks, are tested against their requirements.
        - Releases are tested for weaknesses in proportion to their risk, for example with SAST, DAST or a penetration test.
        - Security defects found in testing are fixed or formally accepted before go-live.
      documents: [Security testing procedure, Release acceptance criteria]
      records: [Security test results for a recent release, Tickets for security defects, Acceptance sign-off]
      risk: security flaws reaching production undetected
      remedy: Run defined security tests before release and hold back releases that fail.
      steps:
        - Decide which tests each kind of release needs and which findings block it.
        - Add the tests to the CI pipeline or release checklist.
        - Run them on the next release and keep the results and sign-off.
      request: Send the security test results for a recent release and show what was done about the findings.

    - id: "A.8.30"
      title: Outsourced development
      weight: 4
      topic: development
      owner: Head of engineering
      asks: When an agency or freelancer builds software for the organization, it sets the rules, oversees the work and checks the result.
      points:
        - Contracts with outside developers cover secure development, testing and who owns the code.
        - A named person oversees outsourced development and checks that the agreed practices are followed.
        - Code delivered by an agency or freelancer is reviewed and tested before it is accepted.
      documents: [Rules for outsourced development, Development contract or statement of work]
      records: [Reviews of delivered code, Acceptance records, Progress review notes]
      risk: outside developers delivering insecure or malicious code
      remedy: Bind outside developers to your security rules and review their work before accepting it.
      steps:
        - Add security, testing and code ownership terms to development contracts.
        - Name who oversees each outside developer.
        - Review the next delivery and record its acceptance.
      request: Send the contract with any outside developer and the review of one recent delivery, or tell us that no development is outsourced.

    - id: "A.8.31"
      title: Separation of development, test and production environments
      weight: 6
      topic: development
      owner: Head of engineering
      asks: Building and testing happen apart from the live system, and each environment is protected.
      points:
        - Development, staging and production run in separate environments, such as different cloud accounts or projects.
        - Each environment has its own credentials, and access to development does not give access to production.
        - Development and testing are not done in production except in approved cases.
        - Development and test environments are themselves patched and access controlled.
      documents: [Secure development policy, Diagram of environments]
      records: [List of accounts or projects for each environment, Access list for each environment]
      risk: development or testing work damaging or exposing the live system
      remedy: Run production apart from development and test, with its own access and credentials.
      steps:
        - Set up separate accounts or projects for production and non-production.
        - Replace shared credentials and limit who can reach each environment.
        - Confirm the separation and keep the diagram and access lists.
      request: Send a diagram or screenshots showing your separate environments, and who has access to each.

    - id: "A.8.32"
      title: Change management
      weight: 8
      topic: changes
      owner: Head of engineering
      asks: Changes to software, infrastructure and settings follow a set procedure so that they do not cause outages or weaken security.
      points:
        - Each change to production is recorded, for example in a ticket or pull request, and its impact is considered.
        - Changes are tested and approved before they are deployed.
        - A rollback plan exists in case a change fails.
        - Emergency changes follow a faster route and are reviewed afterwards.
        - People affected by a change are told, and related documentation is updated.
      documents: [Change management policy]
      records: [List of recent production changes, Change tickets or pull requests with approval and tests]
      risk: untested or unapproved changes causing outages or security holes
      remedy: Record, test and approve every production change, with a way to roll it back.
      steps:
        - Write the procedure for normal and emergency changes, covering code and infrastructure.
        - Require approval and passing tests in the ticket or deployment tool.
        - Check a sample of recent changes and record the result.
      request: Send your change procedure, a list of recent production changes and the approval and testing for three of them, including an emergency change if there was one.

    - id: "A.8.33"
      title: Test information
      weight: 4
      topic: development
      owner: Head of engineering
      asks: Data used for testing is chosen with care, and any real data among it stays protected.
      points:
        - Testing uses synthetic or anonymized data instead of real customer or personal data wherever possible.
        - Copying production data into a test environment needs approval and is recorded.
        - Real data used in testing is protected as it is in production and deleted when the test ends.
      documents: [Test data rules, Secure development policy]
      records: [Test data generation or anonymization scripts, Approvals for copies of production data]
      risk: real data leaking from less protected test systems
      remedy: Test with made-up or anonymized data and control every exception.
      steps:
        - Write rules for test data, including who may approve the use of real data.
        - Create a synthetic or anonymized data set.
        - Clear unapproved production data from test systems and record the clean-up.
      request: Send your rules for test data and show where it comes from, with the approval for any use of production data.

    - id: "A.8.34"
      title: Protection of information systems during audit testing
      weight: 2
      topic: audit
      owner: Security lead
      asks: Audits and technical tests that touch live systems are agreed with management beforehand so that they do no harm.
      points:
        - The scope, timing and rules of engagement for an audit or penetration test on live systems are approved in advance.
        - Auditors and testers get only the access that they need, read-only where possible, and it is logged and ends with the work.
        - Tests that could disrupt service are run at quiet times or against a copy.
      documents: [Procedure for audits and tests on live systems, Rules of engagement template]
      records: [Signed scope or rules of engagement, Record of tester access granted and removed]
      risk: an audit or test disrupting live systems or exposing data
      remedy: Agree scope, timing and access in writing before anyone audits or tests a live system.
      steps:
        - Prepare a short form covering scope, timing, access and contacts.
        - Have it approved before the next audit or penetration test and keep the copy.
      request: Send the agreed scope or rules of engagement for your latest penetration test or technical audit, showing who approved it. If there has been none, tell us how one would be agreed.
