// Emulates a small register CPU with memory-mapped devices running an insertion sort.
package main

import (
	"fmt"
	"log"
	"math/rand"
)

const (
	runs      = 15
	arraySize = 2000
	randomIO  = 0x10000
	digestIO  = 0x10001
)

type Opcode uint8

const (
	Halt Opcode = iota
	AddImm
	Xor
	ShiftRight
	Load
	Store
	BranchEq
	BranchLess
	Call
	Return
)

type Instr struct {
	Op      Opcode
	A, B, C uint8
	Imm     int32
}

type Device interface {
	Read(offset uint32) uint32
	Write(offset, value uint32)
}

type RAM []uint32

func (m RAM) Read(offset uint32) uint32  { return m[offset] }
func (m RAM) Write(offset, value uint32) { m[offset] = value }

type Random struct{ rng *rand.Rand }

func (r Random) Read(uint32) uint32    { return r.rng.Uint32() }
func (r Random) Write(_, value uint32) { r.rng.Seed(int64(value)) }

type Digest struct{ sum uint32 }

func (d *Digest) Read(uint32) uint32    { return d.sum }
func (d *Digest) Write(_, value uint32) { d.sum = (d.sum ^ value) * 16777619 }

type Mapping struct {
	base, size uint32
	device     Device
}

type Bus []Mapping

func (b Bus) resolve(addr uint32) (Device, uint32, error) {
	for _, m := range b {
		if addr >= m.base && addr < m.base+m.size {
			return m.device, addr - m.base, nil
		}
	}
	return nil, 0, fmt.Errorf("bus error at %#x", addr)
}

type CPU struct {
	regs   [16]uint32
	pc     int
	stack  []int
	bus    Bus
	halted bool
	cycles int
}

func (c *CPU) Step(in Instr) error {
	c.pc++
	c.cycles++
	switch in.Op {
	case Halt:
		c.halted = true
	case AddImm:
		c.regs[in.A] = c.regs[in.B] + uint32(in.Imm)
	case Xor:
		c.regs[in.A] = c.regs[in.B] ^ c.regs[in.C]
	case ShiftRight:
		c.regs[in.A] = c.regs[in.B] >> in.Imm
	case Load, Store:
		dev, offset, err := c.bus.resolve(c.regs[in.B] + uint32(in.Imm))
		if err != nil {
			return err
		}
		if in.Op == Load {
			c.regs[in.A] = dev.Read(offset)
		} else {
			dev.Write(offset, c.regs[in.A])
		}
	case BranchEq:
		if c.regs[in.A] == c.regs[in.B] {
			c.pc = int(in.Imm)
		}
	case BranchLess:
		if c.regs[in.A] < c.regs[in.B] {
			c.pc = int(in.Imm)
		}
	case Call:
		c.stack = append(c.stack, c.pc)
		c.pc = int(in.Imm)
	case Return:
		c.pc = c.stack[len(c.stack)-1]
		c.stack = c.stack[:len(c.stack)-1]
	default:
		return fmt.Errorf("illegal opcode %d", in.Op)
	}
	return nil
}

func (c *CPU) Run(program []Instr) error {
	for !c.halted {
		if err := c.Step(program[c.pc]); err != nil {
			return fmt.Errorf("pc %d: %w", c.pc-1, err)
		}
	}
	return nil
}

// Register 0 stays zero, r1 is the array size, r2 the index and r3 the new value.
var firmware = []Instr{
	{Op: AddImm, A: 1, Imm: arraySize},
	{Op: Load, A: 3, Imm: randomIO}, // 1: fill loop
	{Op: ShiftRight, A: 4, B: 3, Imm: 13},
	{Op: Xor, A: 3, B: 3, C: 4},
	{Op: Call, Imm: 13},
	{Op: AddImm, A: 2, B: 2, Imm: 1},
	{Op: BranchLess, A: 2, B: 1, Imm: 1},
	{Op: AddImm, A: 2},
	{Op: Load, A: 3, B: 2}, // 8: digest loop
	{Op: Store, A: 3, Imm: digestIO},
	{Op: AddImm, A: 2, B: 2, Imm: 1},
	{Op: BranchLess, A: 2, B: 1, Imm: 8},
	{Op: Halt},
	{Op: AddImm, A: 5, B: 2},      // 13: insert r3 into the sorted prefix
	{Op: BranchEq, A: 5, Imm: 20}, // 14: shift loop
	{Op: Load, A: 6, B: 5, Imm: -1},
	{Op: BranchLess, A: 6, B: 3, Imm: 20},
	{Op: Store, A: 6, B: 5},
	{Op: AddImm, A: 5, B: 5, Imm: -1},
	{Op: BranchEq, Imm: 14},
	{Op: Store, A: 3, B: 5}, // 20
	{Op: Return},
}

func main() {
	digest := &Digest{sum: 2166136261}
	bus := Bus{
		{0, arraySize, make(RAM, arraySize)},
		{randomIO, 1, Random{rand.New(rand.NewSource(9))}},
		{digestIO, 1, digest},
	}
	cycles := 0
	for range runs {
		cpu := CPU{bus: bus}
		if err := cpu.Run(firmware); err != nil {
			log.Fatal(err)
		}
		cycles += cpu.cycles
	}
	fmt.Println("cycles", cycles)
	fmt.Printf("digest %08x\n", digest.sum)
}
