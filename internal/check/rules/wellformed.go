package rules

import "github.com/gonvvm/gonvvm/internal/llvm/ll"

// wellFormedRules describes the checks of package check, which printing needs too.
func wellFormedRules() []Rule {
	rules := []Rule{
		{Name: ll.RuleTypes, Doc: "Every type exists in NVVM IR, and every operand, result and initialiser has the type that its place needs."},
		{Name: ll.RuleCasts, Doc: "A cast suits its two types. Only addrspacecast changes the address space, and only to or from generic."},
		{Name: ll.RuleDominance, Doc: "A value is defined, in the same function, on every path to its use."},
		{Name: ll.RuleTerminators, Doc: "Every block ends, and branches stay inside the function and out of its entry block."},
		{Name: ll.RulePhis, Doc: "Phis start their block and have one value for each block that branches to it."},
		{Name: ll.RuleSignature, Doc: "A kernel returns nothing, and the host can pass each of its parameters."},
		{Name: ll.RuleAccess, Doc: "A pointer's own address space allows the load, store, atomic or alloca that uses it."},
		{Name: ll.RuleIntrinsic, Doc: "An intrinsic or libdevice function exists and is called with its signature, with constants where it needs them."},
		{Name: ll.RuleInlineAsm, Doc: "The constraints of inline PTX are known and fit its operands, and its text names only those."},
		{Name: ll.RuleSymbols, Doc: "Visible names are unique, and every symbol that is used belongs to the module."},
		{Name: ll.RuleAnnotations, Doc: "NVVM annotations and attributes are well formed and have known keys; back ends ignore others in silence."},
		{Name: ll.RuleUnsupported, Doc: "The module uses nothing that PTX has no form for, such as fp128, exceptions or thread-local variables."},
	}
	for i := range rules {
		rules[i].Required = true
	}
	return rules
}
