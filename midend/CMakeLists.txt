glassgo_component(glassgoMidend .)
