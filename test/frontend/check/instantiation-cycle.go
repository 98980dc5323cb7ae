// Generic code must need only finitely many instances.
// RUN: expect-errors check %s

package p

func swap[A, B any]() { swap[B, A]() }

func outer[T any]() { inner[T]() }

func inner[U any]() { outer[*U]() } // ERROR "instantiation cycle:\n.*U instantiated as T\n.*T instantiated as \*U"
