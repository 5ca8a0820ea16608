; BUILD: llc-22 sm_90
; GO: 720234
; UNCHECKED: true
