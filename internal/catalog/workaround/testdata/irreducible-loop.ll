; BUILD: libnvvm-13.0 sm_90
; GO: 5107
; UNCHECKED: true
