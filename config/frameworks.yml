# Short names for frameworks, and the workbook columns that each draws on. docs/catalog.md explains
# the fields. A column is listed under each header that workbooks have given it; case, spaces and
# punctuation do not count. Titles are our own labels for a topic, not the standards' text.

# The ISO 27001 column holds only the management clauses. Annex A is the ISO 27002 column.
iso-27001:
  name: ISO/IEC 27001:2022
  parts:
    - column: [ISO 27001 v2022, ISO 27001 2022]
      merge_items: true
      headings: '6\.1|7\.5|9\.2|9\.3'
      requirements:
        "4.1": Business context
        "4.2": Stakeholders and their needs
        "4.3": ISMS scope
        "4.4": Running the ISMS
        "5.1": Top management's backing
        "5.2": Top-level security policy
        "5.3": Assigned ISMS roles
        "6.1.1": Planning for risks and opportunities
        "6.1.2": Risk assessment method
        "6.1.3": Risk treatment and the SoA
        "6.2": Security objectives
        "6.3": Planned changes to the ISMS
        "7.1": Resourcing the ISMS
        "7.2": Staff competence
        "7.3": Staff awareness
        "7.4": What is communicated, and to whom
        "7.5.1": Required documentation
        "7.5.2": Writing and revising documents
        "7.5.3": Document control
        "8.1": Day-to-day operation
        "8.2": Carrying out risk assessments
        "8.3": Carrying out risk treatment
        "9.1": Measuring performance
        "9.2.1": Internal audits
        "9.2.2": Audit schedule and method
        "9.3.1": Reviews by top management
        "9.3.2": What management reviews consider
        "9.3.3": What management reviews decide
        "10.1": Ongoing improvement
        "10.2": Correcting nonconformities
    - column: [ISO 27002 v2022, ISO 27002 2022]
      prefix: A.
      # Desks, equipment and media exist in people's homes too, so 7.7 to 7.10, 7.13 and 7.14 stay.
      presupposes:
        premises: ["7.1", "7.2", "7.3", "7.4", "7.5", "7.6", "7.11", "7.12"]
        software_development: ["8.25", "8.28"]
        outsourced_development: ["8.30"]
      requirements:
        "5.1": Security policies
        "5.2": Who is responsible for security
        "5.3": Separating conflicting duties
        "5.4": Managers' part in security
        "5.5": Liaison with authorities
        "5.6": Liaison with security communities
        "5.7": Intelligence on threats
        "5.8": Security in projects
        "5.9": Asset inventory
        "5.10": Acceptable use rules
        "5.11": Handing assets back
        "5.12": Classifying information
        "5.13": Marking information
        "5.14": Sending information safely
        "5.15": Access rules
        "5.16": Identity lifecycle
        "5.17": Passwords and other secrets
        "5.18": Granting and reviewing access
        "5.19": Supplier risk
        "5.20": Security terms for suppliers
        "5.21": Technology supply chain
        "5.22": Supplier oversight
        "5.23": Using cloud services
        "5.24": Preparing for incidents
        "5.25": Triage of security events
        "5.26": Handling incidents
        "5.27": Lessons from incidents
        "5.28": Preserving evidence
        "5.29": Security in a disruption
        "5.30": IT continuity
        "5.31": Legal and contractual duties
        "5.32": Intellectual property
        "5.33": Safeguarding records
        "5.34": Personal data protection
        "5.35": Independent security review
        "5.36": Checking internal compliance
        "5.37": Written operating procedures
        "6.1": Background checks
        "6.2": Security terms of employment
        "6.3": Security training
        "6.4": Discipline for violations
        "6.5": Duties after leaving or moving
        "6.6": Confidentiality agreements
        "6.7": Working remotely
        "6.8": Reporting security events
        "7.1": Site perimeter
        "7.2": Entry to premises
        "7.3": Office and room security
        "7.4": Surveillance of premises
        "7.5": Fire, flood and other hazards
        "7.6": Conduct in secure areas
        "7.7": Tidy desks and locked screens
        "7.8": Placing equipment safely
        "7.9": Assets away from the site
        "7.10": Handling storage media
        "7.11": Power and other utilities
        "7.12": Protecting cables
        "7.13": Maintaining equipment
        "7.14": Wiping equipment for disposal or reuse
        "8.1": Laptops and phones
        "8.2": Privileged access
        "8.3": Limiting access to information
        "8.4": Source code access
        "8.5": Secure sign-in
        "8.6": Capacity planning
        "8.7": Malware defence
        "8.8": Vulnerability management
        "8.9": Secure configuration
        "8.10": Deleting information
        "8.11": Masking data
        "8.12": Preventing data leaks
        "8.13": Backups
        "8.14": Redundant systems
        "8.15": Event logs
        "8.16": Watching for anomalies
        "8.17": Accurate clocks
        "8.18": Powerful system tools
        "8.19": Installing software in production
        "8.20": Securing networks
        "8.21": Securing network services
        "8.22": Network segmentation
        "8.23": Filtering web access
        "8.24": Encryption and keys
        "8.25": Security throughout development
        "8.26": Security needs of applications
        "8.27": Secure design principles
        "8.28": Writing secure code
        "8.29": Security testing before release
        "8.30": Development by contractors
        "8.31": Separate development, test and production
        "8.32": Controlling changes
        "8.33": Data used in tests
        "8.34": Safe audit testing

iso-27001-2013:
  name: ISO/IEC 27001:2013
  parts:
    - column: [ISO 27001 v2013]
      headings: '6\.1|7\.5'
      strays: '[0-3]\..*'
    - column: [ISO 27002 v2013]
      prefix: A.
      headings: '[0-9]+(\.[0-9]+)?'
      topics_from: iso-27002-2013

# Points of focus explain a criterion and are not assessed one by one.
soc2:
  name: SOC 2 (Trust Services Criteria)
  parts:
    - column:
        - AICPA TSC 2017:2022 (used for SOC 2)
        - AICPA TSC 2017 (SOC 2)
      headings: 'P[0-9]\.0|.*-POF[0-9]+'
      presupposes:
        personal_data: [P1.1, P2.1, P3.1, P3.2, P4.1, P4.2, P4.3, P5.1, P5.2,
          P6.1, P6.2, P6.3, P6.4, P6.5, P6.6, P6.7, P7.1, P8.1]
      requirements:
        CC1.1: Integrity and ethics
        CC1.2: Board oversight
        CC1.3: Structure and reporting lines
        CC1.4: Competent people
        CC1.5: Accountability
        CC2.1: Reliable information
        CC2.2: Internal communication
        CC2.3: External communication
        CC3.1: Clear objectives
        CC3.2: Identifying and analysing risks
        CC3.3: Fraud risk
        CC3.4: Risk from significant change
        CC4.1: Evaluating controls
        CC4.2: Reporting deficiencies
        CC5.1: Choosing control activities
        CC5.2: General technology controls
        CC5.3: Policies and procedures
        CC6.1: Logical access security
        CC6.2: Registering and removing users
        CC6.3: Roles and least privilege
        CC6.4: Physical access
        CC6.5: Disposing of assets
        CC6.6: Boundary protection
        CC6.7: Data in transit
        CC6.8: Malicious software
        CC7.1: Detecting vulnerabilities and drift
        CC7.2: Monitoring for anomalies
        CC7.3: Evaluating security events
        CC7.4: Responding to incidents
        CC7.5: Recovering from incidents
        CC8.1: Change management
        CC9.1: Business disruption risk
        CC9.2: Vendor and partner risk
        A1.1: Capacity
        A1.2: Backups and environmental protection
        A1.3: Recovery tests
        C1.1: Keeping confidential information
        C1.2: Destroying confidential information
        PI1.1: Processing specifications
        PI1.2: Accurate inputs
        PI1.3: Accurate processing
        PI1.4: Accurate outputs
        PI1.5: Stored inputs and outputs
        P1.1: Privacy notice
        P2.1: Choice and consent
        P3.1: Limited collection
        P3.2: Explicit consent
        P4.1: Limited use
        P4.2: Retention of personal data
        P4.3: Disposal of personal data
        P5.1: Access by data subjects
        P5.2: Correction by data subjects
        P6.1: Consent to disclosure
        P6.2: Record of disclosures
        P6.3: Record of breaches
        P6.4: Vendors' privacy commitments
        P6.5: Breach reports from vendors
        P6.6: Breach notification
        P6.7: Accounting of data held
        P7.1: Data quality
        P8.1: Complaints and compliance monitoring

nist-csf:
  editions: [nist-csf-2.0, nist-csf-1.1]

nist-csf-2.0:
  name: NIST Cybersecurity Framework 2.0
  parts:
    - column:
        - NIST CSF 2.0
      headings: '[A-Z]{2}(\.[A-Z]{2})?'
      topics_from: nist-csf-2.0

nist-csf-1.1:
  name: NIST Cybersecurity Framework 1.1
  parts:
    - column:
        - NIST CSF v1.1
      topics_from: nist-csf-1.1

nist-800-53:
  name: NIST SP 800-53 Rev. 5
  parts:
    - column:
        - NIST 800-53 R5.2
        - NIST 800-53 rev5

nist-800-53-low:
  name: NIST SP 800-53 Rev. 5, low baseline
  parts:
    - column:
        - NIST SP 800-53 R5 - Low Baseline
        - NIST 800-53 rev5 (low)

# In SCF 2026.1 a baseline's column holds only what it adds to the one below.
nist-800-53-moderate:
  name: NIST SP 800-53 Rev. 5, moderate baseline
  parts:
    - column:
        - NIST SP 800-53 R5 - Moderate Baseline
        - NIST 800-53 rev5 (moderate)
      plus:
        - [NIST SP 800-53 R5 - Low Baseline, NIST 800-53 rev5 (low)]

nist-800-53-high:
  name: NIST SP 800-53 Rev. 5, high baseline
  parts:
    - column:
        - NIST SP 800-53 R5 - High Baseline
        - NIST 800-53 rev5 (high)
      plus:
        - [NIST SP 800-53 R5 - Moderate Baseline, NIST 800-53 rev5 (moderate)]
        - [NIST SP 800-53 R5 - Low Baseline, NIST 800-53 rev5 (low)]

# NFO entries are SP 800-53 controls that the publication expects and does not require.
nist-800-171:
  name: NIST SP 800-171 Rev. 2
  parts:
    - column:
        - NIST SP 800-171 R2
        - NIST 800-171 rev 2
      strays: 'NFO.*'

nist-800-171-r3:
  name: NIST SP 800-171 Rev. 3
  parts:
    - column:
        - NIST SP 800-171 R3

nist-ssdf:
  name: NIST Secure Software Development Framework 1.1
  parts:
    - column:
        - NIST SP 800-218
        - NIST 800-218 v1.1
      headings: '[A-Z]{2}\.[0-9]+'

hipaa:
  editions: [hipaa-security-rule, hipaa-part-164]

hipaa-security-rule:
  name: HIPAA Security Rule
  parts:
    - column:
        - HIPAA Security Rule (2013)
      topics_from: hipaa

hipaa-part-164:
  name: HIPAA (45 CFR Part 164)
  parts:
    - column:
        - US HIPAA
      topics_from: hipaa

pci-dss:
  editions: [pci-dss-4.0.1, pci-dss-4.0, pci-dss-3.2]

pci-dss-4.0.1:
  name: PCI DSS v4.0.1
  parts:
    - column:
        - PCI DSS 4.0.1
      topics_from: pci-dss-4
      headings: 'A?[0-9]+\.[0-9]+'

pci-dss-4.0:
  name: PCI DSS v4.0
  parts:
    - column:
        - PCIDSS v4.0
      topics_from: pci-dss-4
      headings: 'A?[0-9]+\.[0-9]+'

# In version 3.2, ids such as 2.4 are requirements of their own.
pci-dss-3.2:
  name: PCI DSS v3.2
  parts:
    - column:
        - PCIDSS v3.2
      topics_from: pci-dss-3.2

gdpr:
  name: EU General Data Protection Regulation
  parts:
    - column:
        - EU General Data Protection Regulation (GDPR) (2016)
        - EMEA EU GDPR

lgpd:
  name: Brazil's General Data Protection Law (LGPD)
  parts:
    - column:
        - Brazil - General Data Protection Law (LGPD) (2018)
        - Americas Brazil LGPD
        - Americas Brazil

ccpa:
  name: California Consumer Privacy Act
  parts:
    - column:
        - California Consumer Privacy Act (CCPA) (2026)
        - US-CA CPRA (Nov 2022)
        - US - CA CCPA

nis2:
  name: EU NIS2 Directive
  parts:
    - column:
        - EU NIS2 Directive (2022)

dora:
  name: EU Digital Operational Resilience Act
  parts:
    - column:
        - EU Digital Operational Resilience Act (DORA) (2023)

cis-controls:
  name: CIS Critical Security Controls v8
  parts:
    - column:
        - Critical Security Controls (CSC) (v8.1)
        - CIS CSC v8.0
      topics_from: cis-controls-8
      headings: '[0-9]+(\.0)?'

csa-ccm:
  name: CSA Cloud Controls Matrix v4
  parts:
    - column:
        - Cloud Controls Matrix (CCM) (v4.1.0)
        - CSA CCM v4

cmmc-level-1:
  name: CMMC 2.0 Level 1
  parts:
    - column:
        - Cybersecurity Maturity Model Certification (CMMC) 2.0 - Level 1
        - US CMMC 2.0 Level 1

cmmc-level-2:
  name: CMMC 2.0 Level 2
  parts:
    - column:
        - Cybersecurity Maturity Model Certification (CMMC) 2.0 - Level 2
        - US CMMC 2.0 Level 2

fedramp-moderate:
  editions: [fedramp-moderate-r5, fedramp-moderate-r4]

fedramp-moderate-r5:
  name: FedRAMP Rev. 5, moderate baseline
  parts:
    - column:
        - FedRAMP R5 - Moderate Baseline

fedramp-moderate-r4:
  name: FedRAMP Rev. 4, moderate baseline
  parts:
    - column:
        - US FedRAMP (moderate)

iso-22301:
  name: ISO 22301:2019
  parts:
    - column:
        - ISO 22301 (2019)
        - ISO 22301 v2019
      merge_items: true
      strays: '[0-3](\..*)?'

iso-42001:
  name: ISO/IEC 42001:2023
  parts:
    - column:
        - ISO 42001 (2023)
      merge_items: true
      headings: 'A\.[0-9]+'
      strays: '[0-3](\..*)?'

bsi-c5:
  name: BSI Cloud Computing Compliance Criteria Catalogue (C5:2020)
  parts:
    - column:
        - Germany - Cloud Computing Compliance Controls Catalogue (C5) (2020)
        - EMEA Germany C5-2020

cyber-essentials:
  name: UK Cyber Essentials
  parts:
    - column:
        - UK - Cyber Essentials (v3.3)
        - EMEA UK Cyber Essentials
