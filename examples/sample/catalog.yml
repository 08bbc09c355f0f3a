notice: This sample catalog is not the SCF.
domains: []
evidence: []
frameworks: []
