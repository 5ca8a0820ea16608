package matrices

import (
	"math"
	"slices"
)

// ProductRow returns one row of a·b, and the length of its factor in a. That bounds the error if b is about 1 in size.
func ProductRow(a, b Tensor, transposeA, transposeB bool, row int) (values []float64, size float64) {
	m, k := a.Shape()[0], a.Shape()[1]
	left, n := a.Values, b.Shape()[1]
	if transposeA {
		m, k = k, m
	}
	if transposeB {
		n = b.Shape()[0]
	}
	values, factors := make([]float64, n), make([]float64, k)
	for i := range factors {
		if factors[i] = left[row*k+i]; transposeA {
			factors[i] = left[i*m+row]
		}
		size += factors[i] * factors[i]
	}
	if transposeB {
		for j := range values {
			values[j] = dot(factors, b.Values[j*k:])
		}
		return values, math.Sqrt(size)
	}
	for i, x := range factors {
		addScaled(values, x, b.Values[i*n:])
	}
	return values, math.Sqrt(size)
}

func dot(x, y []float64) (sum float64) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}

func addScaled(sum []float64, scale float64, x []float64) {
	for i := range sum {
		sum[i] += scale * x[i]
	}
}

// AttentionRow returns one row of the attention of q to k and v, and how far off it may be if the weights are rounded like q.
// score changes each scaled score.
func AttentionRow(q, k, v Tensor, score func(x float64, batch, head, query, key int) float64, row int) (values []float64, slack float64) {
	heads, queries, features, shared, keys := q.Shape()[1], q.Shape()[2], q.Shape()[3], k.Shape()[1], k.Shape()[2]
	batch, head := row/queries/heads, row/queries%heads
	start := (batch*shared + head/(heads/shared)) * keys * features
	values, weights := make([]float64, features), make([]float64, keys)
	for key := range weights {
		weights[key] = score(dot(q.Values[row*features:][:features], k.Values[start+key*features:])/math.Sqrt(float64(features)), batch, head, row%queries, key)
	}
	greatest, total, squares := slices.Max(append(weights, -math.MaxFloat64)), 0.0, 0.0
	for key, x := range weights {
		weight := math.Exp(x - greatest)
		total, squares = total+weight, squares+weight*weight
		addScaled(values, weight, v.Values[start+key*features:])
	}
	if total == 0 {
		return values, 0
	}
	for i := range values {
		values[i] /= total
	}
	return values, 4 * q.Epsilon * math.Sqrt(squares) / total
}
