package target

// Limits that hold on every architecture.
const (
	WarpSize         = 32
	MaxBlockThreads  = 1024
	MaxRegisters     = 255      // per thread
	MaxStaticShared  = 48 << 10 // bytes per block; only the "a" targets allow more, from CUDA 13
	MaxConstantBytes = 64 << 10 // per module
	MaxLocalBytes    = 512 << 10
)

// Limits are the resources of one architecture.
type Limits struct {
	_ struct{}

	MaxBlock, MaxGrid Dim // along each axis
	// SharedPerBlock is the most shared memory, static plus dynamic, in bytes.
	SharedPerBlock int
	// StaticShared is the part of that which can be declared with a size. More than
	// MaxStaticShared needs the ptxas or driver of CUDA 13.
	StaticShared int
	// ThreadsPerSM and BlocksPerSM bound what one multiprocessor holds at once.
	ThreadsPerSM, BlocksPerSM int
	// ParamBytes is the most that a kernel's parameters may take. More than
	// 4096 needs PTX 8.1.
	ParamBytes int
	// ClusterBlocks is the largest portable cluster, or 0 without clusters.
	ClusterBlocks int
}

// chip is a row of the architecture table. A zero version means that the chip
// has no such variant.
type chip struct {
	arch                       Arch
	plain, family, specific    PTX
	sharedKiB, threads, blocks int
}

var chips = [...]chip{
	{SM50, 40, 0, 0, 48, 2048, 32},
	{SM52, 41, 0, 0, 48, 2048, 32},
	{SM53, 42, 0, 0, 48, 2048, 32},
	{SM60, 50, 0, 0, 48, 2048, 32},
	{SM61, 50, 0, 0, 48, 2048, 32},
	{SM62, 50, 0, 0, 48, 2048, 32},
	{SM70, 60, 0, 0, 96, 2048, 32},
	{SM72, 61, 0, 0, 96, 2048, 32},
	{SM75, 63, 0, 0, 64, 1024, 16},
	{SM80, 70, 0, 0, 163, 2048, 32},
	{SM86, 71, 0, 0, 99, 1536, 16},
	{SM87, 74, 0, 0, 163, 1536, 16},
	{SM88, 90, 0, 0, 99, 1536, 16},
	{SM89, 78, 0, 0, 99, 1536, 24},
	{SM90, 78, 0, 80, 227, 2048, 32},
	{SM100, 86, 88, 86, 227, 2048, 32},
	{SM101, 86, 88, 86, 227, 1536, 24},
	{SM103, 88, 88, 88, 227, 2048, 32},
	{SM110, 90, 90, 90, 227, 1536, 24},
	{SM120, 87, 88, 87, 99, 1536, 24},
	{SM121, 88, 88, 88, 99, 1536, 24},
}

func (a Arch) chip() chip {
	for _, c := range &chips {
		if c.arch == a.Base() {
			return c
		}
	}
	return chip{}
}

// MinPTX returns the first PTX version that knows a, or zero if a is not valid.
func (a Arch) MinPTX() PTX {
	c := a.chip()
	return [...]PTX{c.plain, c.family, c.specific, 0}[a&variantMask]
}

// Limits returns the resources of a, all zero if a is not valid.
func (a Arch) Limits() Limits {
	if !a.Valid() {
		return Limits{}
	}
	c := a.chip()
	l := Limits{
		MaxBlock:       Dim{1024, 1024, 64},
		MaxGrid:        Dim{1<<31 - 1, 65535, 65535},
		SharedPerBlock: c.sharedKiB << 10,
		StaticShared:   MaxStaticShared,
		ThreadsPerSM:   c.threads,
		BlocksPerSM:    c.blocks,
		ParamBytes:     4096,
	}
	if a&variantMask == specificVariant {
		l.StaticShared = l.SharedPerBlock
	}
	if a.Has(SM70) {
		l.ParamBytes = 32764
	}
	if a.Has(SM90) {
		l.ClusterBlocks = 8
	}
	return l
}
