; BUILD: llc-16 sm_80
; GO: 6120245
; UNCHECKED: true
