// Integrates a star cluster under softened gravity with leapfrog steps and Vec3 methods.
package main

import (
	"fmt"
	"math"
	"math/rand"
)

const (
	numBodies = 300
	numSteps  = 2200
	timeStep  = 0.001
	softening = 0.05
)

type Vec3 struct{ X, Y, Z float64 }

func (a Vec3) Add(b Vec3) Vec3      { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec3) Sub(b Vec3) Vec3      { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec3) Scale(s float64) Vec3 { return Vec3{a.X * s, a.Y * s, a.Z * s} }
func (a Vec3) Dot(b Vec3) float64   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a Vec3) Norm() float64        { return math.Sqrt(a.Dot(a)) }

func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

type Body struct {
	Pos, Vel, Acc Vec3
	Mass          float64
}

type Cluster struct {
	bodies []Body
}

func NewCluster(n int, rng *rand.Rand) *Cluster {
	gaussian := func() Vec3 {
		return Vec3{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}
	}
	c := &Cluster{}
	spin := Vec3{Z: 0.2}
	for range n {
		pos := gaussian()
		c.bodies = append(c.bodies, Body{
			Pos:  pos,
			Vel:  spin.Cross(pos).Add(gaussian().Scale(0.2)),
			Mass: (0.5 + rng.Float64()) / float64(n),
		})
	}
	c.accelerate()
	return c
}

func (c *Cluster) accelerate() {
	for i := range c.bodies {
		c.bodies[i].Acc = Vec3{}
	}
	for i := range c.bodies {
		a := &c.bodies[i]
		for j := i + 1; j < len(c.bodies); j++ {
			b := &c.bodies[j]
			d := b.Pos.Sub(a.Pos)
			r2 := d.Dot(d) + softening*softening
			pull := d.Scale(1 / (r2 * math.Sqrt(r2)))
			a.Acc = a.Acc.Add(pull.Scale(b.Mass))
			b.Acc = b.Acc.Sub(pull.Scale(a.Mass))
		}
	}
}

func (c *Cluster) Step(dt float64) {
	for i := range c.bodies {
		b := &c.bodies[i]
		b.Vel = b.Vel.Add(b.Acc.Scale(dt / 2))
		b.Pos = b.Pos.Add(b.Vel.Scale(dt))
	}
	c.accelerate()
	for i := range c.bodies {
		b := &c.bodies[i]
		b.Vel = b.Vel.Add(b.Acc.Scale(dt / 2))
	}
}

func (c *Cluster) Energy() (kinetic, potential float64) {
	for i, a := range c.bodies {
		kinetic += a.Mass * a.Vel.Dot(a.Vel) / 2
		for _, b := range c.bodies[i+1:] {
			d := b.Pos.Sub(a.Pos)
			potential -= a.Mass * b.Mass / math.Sqrt(d.Dot(d)+softening*softening)
		}
	}
	return kinetic, potential
}

func (c *Cluster) AngularMomentum() Vec3 {
	var total Vec3
	for _, b := range c.bodies {
		total = total.Add(b.Pos.Cross(b.Vel).Scale(b.Mass))
	}
	return total
}

func main() {
	cluster := NewCluster(numBodies, rand.New(rand.NewSource(14)))
	for step := 1; step <= numSteps; step++ {
		cluster.Step(timeStep)
		if step%(numSteps/4) == 0 {
			kinetic, potential := cluster.Energy()
			fmt.Printf("step %d kinetic %.8f potential %.8f spin %.8f\n",
				step, kinetic, potential, cluster.AngularMomentum().Norm())
		}
	}
}
