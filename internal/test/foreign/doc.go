// Package foreign compares the simulator with a Hopper GPU on PTX that gonvvm did not write: that of nvcc
// and Triton, and single instructions.
package foreign
