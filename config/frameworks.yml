# Short names for frameworks, and the workbook columns that each draws on. docs/catalog.md explains
# the fields. A column is listed under each header that workbooks have given it; case, spaces and
# punctuation do not count.

# The ISO 27001 column holds only the management clauses. Annex A is the ISO 27002 column.
iso-27001:
  name: ISO/IEC 27001:2022
  parts:
    - column: [ISO 27001 v2022, ISO 27001 2022]
      merge_items: true
      headings: '6\.1|7\.5|9\.2|9\.3'
      requirements_from: iso-27001-clauses
    - column: [ISO 27002 v2022, ISO 27002 2022]
      prefix: A.
      # Desks, equipment and media exist in people's homes too, so 7.7 to 7.10, 7.13 and 7.14 stay.
      presupposes:
        premises: ["7.1", "7.2", "7.3", "7.4", "7.5", "7.6", "7.11", "7.12"]
        software_development: ["8.25", "8.28"]
        outsourced_development: ["8.30"]
      requirements_from: iso-27001-annex-a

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
      requirements_from: soc2

nist-csf:
  editions: [nist-csf-2.0, nist-csf-1.1]

nist-csf-2.0:
  name: NIST Cybersecurity Framework 2.0
  parts:
    - column:
        - NIST CSF 2.0
      headings: '[A-Z]{2}(\.[A-Z]{2})?'
      requirements_from: nist-csf-2.0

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
      ids:
        - &low >
          AC-1 AC-2 AC-3 AC-7 AC-8 AC-14 AC-17 AC-18 AC-19 AC-20 AC-22
          AT-1 AT-2 AT-2(2) AT-3 AT-4
          AU-1 AU-2 AU-3 AU-4 AU-5 AU-6 AU-8 AU-9 AU-11 AU-12
          CA-1 CA-2 CA-3 CA-5 CA-6 CA-7 CA-7(4) CA-9
          CM-1 CM-2 CM-4 CM-5 CM-6 CM-7 CM-8 CM-10 CM-11
          CP-1 CP-2 CP-3 CP-4 CP-9 CP-10
          IA-1 IA-2 IA-2(1) IA-2(2) IA-2(8) IA-2(12) IA-4 IA-5 IA-5(1) IA-6 IA-7 IA-8 IA-8(1)
          IA-8(2) IA-8(4) IA-11
          IR-1 IR-2 IR-4 IR-5 IR-6 IR-7 IR-8
          MA-1 MA-2 MA-4 MA-5
          MP-1 MP-2 MP-6 MP-7
          PE-1 PE-2 PE-3 PE-6 PE-8 PE-12 PE-13 PE-14 PE-15 PE-16
          PL-1 PL-2 PL-4 PL-4(1) PL-10 PL-11
          PS-1 PS-2 PS-3 PS-4 PS-5 PS-6 PS-7 PS-8 PS-9
          RA-1 RA-2 RA-3 RA-3(1) RA-5 RA-5(2) RA-5(11) RA-7
          SA-1 SA-2 SA-3 SA-4 SA-4(10) SA-5 SA-8 SA-9 SA-22
          SC-1 SC-5 SC-7 SC-12 SC-13 SC-15 SC-20 SC-21 SC-22 SC-39
          SI-1 SI-2 SI-3 SI-4 SI-5 SI-12
          SR-1 SR-2 SR-2(1) SR-3 SR-5 SR-8 SR-10 SR-11 SR-11(1) SR-11(2) SR-12

# In SCF 2026.1 a baseline's column holds only what it adds to the one below.
nist-800-53-moderate:
  name: NIST SP 800-53 Rev. 5, moderate baseline
  parts:
    - column:
        - NIST SP 800-53 R5 - Moderate Baseline
        - NIST 800-53 rev5 (moderate)
      plus:
        - [NIST SP 800-53 R5 - Low Baseline, NIST 800-53 rev5 (low)]
      ids:
        - *low
        - &moderate >
          AC-2(1) AC-2(2) AC-2(3) AC-2(4) AC-2(5) AC-2(13) AC-4 AC-5 AC-6 AC-6(1) AC-6(2) AC-6(5)
          AC-6(7) AC-6(9) AC-6(10) AC-11 AC-11(1) AC-12 AC-17(1) AC-17(2) AC-17(3) AC-17(4)
          AC-18(1) AC-18(3) AC-19(5) AC-20(1) AC-20(2) AC-21
          AT-2(3)
          AU-3(1) AU-6(1) AU-6(3) AU-7 AU-7(1) AU-9(4)
          CA-2(1) CA-7(1)
          CM-2(2) CM-2(3) CM-2(7) CM-3 CM-3(2) CM-3(4) CM-4(2) CM-7(1) CM-7(2) CM-7(5) CM-8(1)
          CM-8(3) CM-9 CM-12 CM-12(1)
          CP-2(1) CP-2(3) CP-2(8) CP-4(1) CP-6 CP-6(1) CP-6(3) CP-7 CP-7(1) CP-7(2) CP-7(3) CP-8
          CP-8(1) CP-8(2) CP-9(1) CP-9(8) CP-10(2)
          IA-3 IA-4(4) IA-5(2) IA-5(6) IA-12 IA-12(2) IA-12(3) IA-12(5)
          IR-3 IR-3(2) IR-4(1) IR-6(1) IR-6(3) IR-7(1)
          MA-3 MA-3(1) MA-3(2) MA-3(3) MA-6
          MP-3 MP-4 MP-5
          PE-4 PE-5 PE-6(1) PE-9 PE-10 PE-11 PE-13(1) PE-17
          PL-8
          RA-5(5) RA-9
          SA-4(1) SA-4(2) SA-4(9) SA-9(2) SA-10 SA-11 SA-15 SA-15(3)
          SC-2 SC-4 SC-7(3) SC-7(4) SC-7(5) SC-7(7) SC-7(8) SC-8 SC-8(1) SC-10 SC-17 SC-18 SC-23
          SC-28 SC-28(1)
          SI-2(2) SI-4(2) SI-4(4) SI-4(5) SI-7 SI-7(1) SI-7(7) SI-8 SI-8(2) SI-10 SI-11 SI-16
          SR-6

nist-800-53-high:
  name: NIST SP 800-53 Rev. 5, high baseline
  parts:
    - column:
        - NIST SP 800-53 R5 - High Baseline
        - NIST 800-53 rev5 (high)
      plus:
        - [NIST SP 800-53 R5 - Moderate Baseline, NIST 800-53 rev5 (moderate)]
        - [NIST SP 800-53 R5 - Low Baseline, NIST 800-53 rev5 (low)]
      ids:
        - *low
        - *moderate
        - >
          AC-2(11) AC-2(12) AC-4(4) AC-6(3) AC-10 AC-18(4) AC-18(5)
          AU-5(1) AU-5(2) AU-6(5) AU-6(6) AU-9(2) AU-9(3) AU-10 AU-12(1) AU-12(3)
          CA-2(2) CA-3(6) CA-8 CA-8(1)
          CM-3(1) CM-3(6) CM-4(1) CM-5(1) CM-6(1) CM-6(2) CM-8(2) CM-8(4)
          CP-2(2) CP-2(5) CP-3(1) CP-4(2) CP-6(2) CP-7(4) CP-8(3) CP-8(4) CP-9(2) CP-9(3) CP-9(5)
          CP-10(4)
          IA-2(5) IA-12(4)
          IR-2(1) IR-2(2) IR-4(4) IR-4(11) IR-5(1)
          MA-2(2) MA-4(3) MA-5(1)
          MP-6(1) MP-6(2) MP-6(3)
          PE-3(1) PE-6(4) PE-8(1) PE-11(1) PE-13(2) PE-15(1) PE-18
          PS-4(2)
          RA-5(4)
          SA-4(5) SA-16 SA-17 SA-21
          SC-3 SC-7(18) SC-7(21) SC-12(1) SC-24
          SI-4(10) SI-4(12) SI-4(14) SI-4(20) SI-4(22) SI-5(1) SI-6 SI-7(2) SI-7(5) SI-7(15)
          SR-9 SR-9(1)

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
  editions: [hipaa-security-rule]

# The general rules, the standards and their implementation specifications.
hipaa-security-rule:
  name: HIPAA Security Rule
  parts:
    - column:
        - HIPAA Security Rule (2013)
        - US HIPAA
      topics_from: hipaa
      merge_items: true
      ids:
        - >
          164.306(a) 164.306(b) 164.306(c) 164.306(d) 164.306(e)
          164.308(a)(1)(i) 164.308(a)(1)(ii)(A) 164.308(a)(1)(ii)(B) 164.308(a)(1)(ii)(C)
          164.308(a)(1)(ii)(D) 164.308(a)(2) 164.308(a)(3)(i) 164.308(a)(3)(ii)(A)
          164.308(a)(3)(ii)(B) 164.308(a)(3)(ii)(C) 164.308(a)(4)(i) 164.308(a)(4)(ii)(A)
          164.308(a)(4)(ii)(B) 164.308(a)(4)(ii)(C) 164.308(a)(5)(i) 164.308(a)(5)(ii)(A)
          164.308(a)(5)(ii)(B) 164.308(a)(5)(ii)(C) 164.308(a)(5)(ii)(D) 164.308(a)(6)(i)
          164.308(a)(6)(ii) 164.308(a)(7)(i) 164.308(a)(7)(ii)(A) 164.308(a)(7)(ii)(B)
          164.308(a)(7)(ii)(C) 164.308(a)(7)(ii)(D) 164.308(a)(7)(ii)(E) 164.308(a)(8)
          164.308(b)(1) 164.308(b)(2) 164.308(b)(3)
          164.310(a)(1) 164.310(a)(2)(i) 164.310(a)(2)(ii) 164.310(a)(2)(iii) 164.310(a)(2)(iv)
          164.310(b) 164.310(c) 164.310(d)(1) 164.310(d)(2)(i) 164.310(d)(2)(ii)
          164.310(d)(2)(iii) 164.310(d)(2)(iv)
          164.312(a)(1) 164.312(a)(2)(i) 164.312(a)(2)(ii) 164.312(a)(2)(iii) 164.312(a)(2)(iv)
          164.312(b) 164.312(c)(1) 164.312(c)(2) 164.312(d) 164.312(e)(1) 164.312(e)(2)(i)
          164.312(e)(2)(ii)
          164.314(a)(1) 164.314(a)(2)(i) 164.314(a)(2)(ii) 164.314(a)(2)(iii) 164.314(b)(1)
          164.314(b)(2)
          164.316(a) 164.316(b)(1) 164.316(b)(2)(i) 164.316(b)(2)(ii) 164.316(b)(2)(iii)

# With the breach and privacy rules, as far as the workbook maps them.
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
      requirements_from: cis-controls-8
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
