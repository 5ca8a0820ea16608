// Package campaign runs random kernels and Go programs through the back ends for as long as it is given, and
// compares their PTX with their IR on the simulator, and on the GPU if there is one.
package campaign
