package addrspace

// Marker is an address space as a type argument. Only this package implements it.
type Marker interface {
	// Space returns the space that the marker stands for.
	Space() Space
	marker()
}

// Writable is a [Marker] of a space that device code can store to.
type Writable interface {
	Marker
	writable()
}

type readOnly struct{}

func (readOnly) marker() {}

type readWrite struct{ readOnly }

func (readWrite) writable() {}

// The marker types, one for each [Space].
type (
	// GenericSpace marks [Generic].
	GenericSpace struct{ readWrite }
	// GlobalSpace marks [Global].
	GlobalSpace struct{ readWrite }
	// SharedSpace marks [Shared].
	SharedSpace struct{ readWrite }
	// ConstantSpace marks [Constant]. It is not [Writable].
	ConstantSpace struct{ readOnly }
	// LocalSpace marks [Local].
	LocalSpace struct{ readWrite }
	// ClusterSharedSpace marks [ClusterShared].
	ClusterSharedSpace struct{ readWrite }
	// ParamSpace marks [Param]. It is not [Writable].
	ParamSpace struct{ readOnly }
)

// Space returns [Generic].
func (GenericSpace) Space() Space { return Generic }

// Space returns [Global].
func (GlobalSpace) Space() Space { return Global }

// Space returns [Shared].
func (SharedSpace) Space() Space { return Shared }

// Space returns [Constant].
func (ConstantSpace) Space() Space { return Constant }

// Space returns [Local].
func (LocalSpace) Space() Space { return Local }

// Space returns [ClusterShared].
func (ClusterSharedSpace) Space() Space { return ClusterShared }

// Space returns [Param].
func (ParamSpace) Space() Space { return Param }
