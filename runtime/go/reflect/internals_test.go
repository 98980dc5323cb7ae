// Two of upstream's tests read tables that only gc has. They fail here, and the
// others can link.

package reflect

func TypeLinks() []string { panic("glassgo's list of types is not sorted") }

func gcbits(any) []byte { panic("glassgo's heap has no bitmap for each object") }
