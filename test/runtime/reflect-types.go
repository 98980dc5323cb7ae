// Types that reflect makes are the program's own where it has them, and work
// like compiled ones where it has not.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"fmt"
	"reflect"
	"runtime"
)

type key struct {
	a int16
	s string
	f float64
}

type table map[key][200]byte

func main() {
	_, same := reflect.Zero(reflect.SliceOf(reflect.TypeFor[key]())).Interface().([]key)
	fmt.Println(same) // CHECK: true

	made := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[key](), reflect.TypeFor[[200]byte]()))
	for i := range 100 {
		k := key{int16(i), fmt.Sprint(i), 0}
		made.SetMapIndex(reflect.ValueOf(k), reflect.ValueOf([200]byte{199: byte(i)}))
	}
	runtime.GC()
	compiled := made.Convert(reflect.TypeFor[table]()).Interface().(table)
	fmt.Println(len(compiled), compiled[key{42, "42", 0}][199]) // CHECK-NEXT: 100 42

	record := reflect.StructOf([]reflect.StructField{{Name: "N", Type: reflect.TypeFor[int]()}})
	fmt.Printf("%#v\n", reflect.New(record).Interface()) // CHECK-NEXT: &struct { N int }{N:0}
}
