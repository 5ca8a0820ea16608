package subset

func other() {
	n := 1
	kept = &n // want `a pointer to n outlives its function \[go-escape\]`
}
