; BUILD: libnvvm-13.0 sm_90
; KERNEL: 8016370
