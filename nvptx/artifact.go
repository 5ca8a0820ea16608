package nvptx

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/wholefile"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/internal/ptx/object"
)

// The layout of a stored artifact, which docs/shipping.md describes. The version goes
// up when an older reader would misread a file; every older version stays readable.
//
// Format 2 adds keys and types that a launch must heed, such as a cooperative kernel and a
// slice within an argument. A file of format 1 is one that has none of them.
const (
	artifactVersion = 2
	artifactHeader  = len(object.ArtifactMagic) + 4 + 8 // the version, and the manifest's length
)

// MarshalBinary returns a in the stored format. Equal artifacts give equal bytes.
// Warnings are not stored.
func (a *Artifact) MarshalBinary() ([]byte, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	w := manifestWriter{indices: map[typeID]int{}, byValue: map[string]int{}}
	for _, p := range a.Programs {
		w.program(p)
	}
	if w.err != nil {
		return nil, w.err
	}
	manifest, err := json.Marshal(w.manifest)
	if err != nil {
		return nil, errors.WithStack(err)
	}
	data := binary.LittleEndian.AppendUint32([]byte(object.ArtifactMagic), artifactVersion)
	data = slices.Concat(binary.LittleEndian.AppendUint64(data, uint64(len(manifest))), manifest, w.blobs)
	if len(data)+sha256.Size > parser.MaxBytes {
		return nil, errors.Errorf("the artifact is larger than %d MiB; split the module or its targets", parser.MaxBytes>>20)
	}
	sum := sha256.Sum256(data)
	return append(data, sum[:]...), nil
}

// UnmarshalBinary reads what [Artifact.MarshalBinary] wrote, in this or any earlier
// release. On an error, a is left as it was.
func (a *Artifact) UnmarshalBinary(data []byte) error {
	const rebuild = "; copy or build it again"
	if !bytes.HasPrefix(data, []byte(object.ArtifactMagic)) {
		return errors.New("it is not a gonvvm artifact; write one with Artifact.Write, or `gonvvm build -o NAME.gonvvm`")
	}
	if len(data) < artifactHeader+sha256.Size {
		return errors.New("the artifact is cut off" + rebuild)
	}
	body, sum := data[:len(data)-sha256.Size], data[len(data)-sha256.Size:]
	if version := binary.LittleEndian.Uint32(data[len(object.ArtifactMagic):]); version > artifactVersion {
		return errors.Errorf("the artifact is in format %d, and this gonvvm reads up to format %d; upgrade gonvvm", version, artifactVersion)
	}
	length, rest := binary.LittleEndian.Uint64(data[artifactHeader-8:]), body[artifactHeader:]
	if sha256.Sum256(body) != [sha256.Size]byte(sum) || length > uint64(len(rest)) {
		return errors.New("the artifact is cut off or damaged: its checksum is wrong" + rebuild)
	}
	r := manifestReader{blobs: slices.Clone(rest[length:])}
	read := Artifact{}
	if r.err = json.Unmarshal(rest[:length], &r.manifest); r.err == nil {
		read.Programs = r.programs()
	}
	if r.err == nil {
		r.err = read.check()
	}
	if r.err != nil {
		return errors.Errorf("the artifact's manifest is wrong: %v%s", r.err, rebuild)
	}
	*a = read
	return nil
}

// Write writes a to a file, whole or not at all.
func (a *Artifact) Write(path string) error {
	data, err := a.MarshalBinary()
	if err != nil {
		return err
	}
	return wholefile.Write(path, data)
}

// ReadArtifact reads a file that [Artifact.Write] or "gonvvm build" wrote.
func ReadArtifact(path string) (*Artifact, error) {
	data, err := parser.ReadFile(path)
	if err != nil {
		return nil, err
	}
	a := new(Artifact)
	if err := a.UnmarshalBinary([]byte(data)); err != nil {
		return nil, errors.WithMessage(err, path)
	}
	return a, nil
}
