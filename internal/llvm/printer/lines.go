package printer

import (
	"github.com/llir/llvm/ir/metadata"
)

// record writes one of the records that lowering makes for line info.
func (p *printer) record(node metadata.Field) {
	switch n := node.(type) {
	case *metadata.DICompileUnit:
		p.str("distinct !DICompileUnit(language: ").str(n.Language.String()).str(", file: ").ref(n.File).str(", producer: ").quoted(n.Producer).
			flag("isOptimized", n.IsOptimized).str(", runtimeVersion: 0, emissionKind: DebugDirectivesOnly")
	case *metadata.DIFile:
		p.str("!DIFile(filename: ").quoted(n.Filename).str(", directory: ").quoted(n.Directory)
	case *metadata.DISubroutineType:
		p.str("!DISubroutineType(types: ").ref(n.Types)
	case *metadata.DISubprogram:
		p.str("distinct !DISubprogram(name: ").quoted(n.Name).str(", scope: ").ref(n.Scope).str(", file: ").ref(n.File).
			str(", line: ").int(n.Line).str(", type: ").ref(n.Type).flag("isLocal", n.IsLocal).flag("isDefinition", n.IsDefinition).
			str(", scopeLine: ").int(n.ScopeLine).flag("isOptimized", n.IsOptimized).str(", unit: ").ref(n.Unit)
	case *metadata.DILexicalBlockFile:
		p.str("!DILexicalBlockFile(scope: ").ref(n.Scope).str(", file: ").ref(n.File).str(", discriminator: 0")
	case *metadata.DILocation:
		p.str("!DILocation(line: ").int(n.Line).str(", column: ").int(n.Column).str(", scope: ").ref(n.Scope)
	}
	p.str(")")
}

func (p *printer) flag(name string, set bool) *printer {
	return p.str(", ").str(name).when(set, ": true").when(!set, ": false")
}
