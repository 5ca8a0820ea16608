package directives

//gonvvm:kernal // want `did you mean kernel`
func A() {}

// gonvvm:kernel // want `no space after its slashes`
func B() {}
