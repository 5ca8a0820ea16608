package cuda

import (
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// tensorTypes has no signed type below 32 bits, where no operation looks at the sign.
var tensorTypes = map[driver.Element]cudriver.TensorType{
	{Kind: driver.Unsigned, Size: 1}: cudriver.Uint8,
	{Kind: driver.Unsigned, Size: 2}: cudriver.Uint16,
	{Kind: driver.Unsigned, Size: 4}: cudriver.Uint32,
	{Kind: driver.Unsigned, Size: 8}: cudriver.Uint64,
	{Kind: driver.Signed, Size: 1}:   cudriver.Uint8,
	{Kind: driver.Signed, Size: 2}:   cudriver.Uint16,
	{Kind: driver.Signed, Size: 4}:   cudriver.Int32,
	{Kind: driver.Signed, Size: 8}:   cudriver.Int64,
	{Kind: driver.Float, Size: 2}:    cudriver.Float16,
	{Kind: driver.Float, Size: 4}:    cudriver.Float32,
	{Kind: driver.Float, Size: 8}:    cudriver.Float64,
	{Kind: driver.BFloat, Size: 2}:   cudriver.BFloat16,
}

func (g *gpu) EncodeTensorMap(t *driver.Tensor) (driver.TensorMap, error) {
	args := cudriver.Tensor{
		Type: tensorTypes[t.Element], Rank: len(t.Shape), Address: uint64(t.Address),
		Swizzle: int(t.Swizzle), L2Promotion: t.L2Promotion, FillNaN: t.FillNaN,
	}
	for i := range t.Shape {
		args.Shape[i], args.Box[i], args.ElementStrides[i] = uint64(t.Shape[i]), uint32(t.Box[i]), uint32(t.ElementStrides[i])
	}
	for i, stride := range t.Strides {
		args.Strides[i] = uint64(stride * t.Element.Size)
	}
	encoded, err := g.ctx.EncodeTensorMap(&args)
	return encoded, g.explain("encode a tensor map", err)
}
