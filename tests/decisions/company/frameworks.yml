# Two fictional frameworks. The catalog maps no control to R6 or R7.
house:
  name: House Rules
  parts:
    - column: [House Rules]
      requirements:
        R1: Backups
        R2: Recovery
        R3: Accounts
        R4: Visitors
        R5: Screening
        R6: Acceptable use
        R7: Insurance
guest:
  name: Guest Rules
  parts:
    - column: [Guest Rules]
