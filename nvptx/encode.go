package nvptx

import (
	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/printer"
)

// encoding is the form in which one back end gets its modules.
type encoding struct {
	dialect lower.Dialect
}

func (j *job) encodingFor(_ candidate, can *backend.Abilities) encoding {
	return encoding{dialect: can.Dialect}
}

// encode takes a module that was lowered to the encoding's dialect.
func (e encoding) encode(lowered *lower.Module) ([]byte, error) {
	return printer.Print(lowered), nil
}
