// GODEBUG selects old behaviour in the library and the runtime. The build gives
// the defaults, and the environment overrules them.

package runtime

import _ "unsafe" // for go:linkname

var godebug = struct {
	defaults, env string
	update        func(defaults, env string) // tells the library of a change
}{defaults: defaultGodebug(), env: startingEnv("GODEBUG")}

// buildInfo is the text that debug.ReadBuildInfo parses.
func buildInfo() string

func defaultGodebug() string {
	settings, _ := lastValue(buildInfo(), '\n', "build\tDefaultGODEBUG")
	return settings
}

// godebugValue is "" for a setting that nothing gives.
//
//go:linkname godebugValue
func godebugValue(name string) string {
	value, found := lastValue(godebug.env, ',', name)
	if !found {
		value, _ = lastValue(godebug.defaults, ',', name)
	}
	return value
}

// lastValue looks name up in a list of name=value.
func lastValue(list string, separator byte, name string) (value string, found bool) {
	for list != "" {
		var pair string
		pair, list = cut(list, separator)
		if key, rest := cut(pair, '='); key == name {
			value, found = rest, true
		}
	}
	return value, found
}

//go:linkname watchGodebug internal/godebug.setUpdate
func watchGodebug(update func(defaults, env string)) {
	godebug.update = update
	update(godebug.defaults, godebug.env)
}

//go:linkname envChanged syscall.runtimeSetenv
func envChanged(name, value string) {
	if name != "GODEBUG" {
		return
	}
	godebug.env = value
	if godebug.update != nil {
		godebug.update(godebug.defaults, value)
	}
}

//go:linkname envRemoved syscall.runtimeUnsetenv
func envRemoved(name string) { envChanged(name, "") }

//go:linkname envCleared syscall.runtimeClearenv
func envCleared(map[string]int) { envRemoved("GODEBUG") }
