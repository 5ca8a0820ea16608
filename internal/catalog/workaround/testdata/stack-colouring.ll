; BUILD: libnvvm-13.0 sm_90
; GO: 700054
