package demo

import "image/color"

// The people, sites and places here are invented.

var sceneWords = map[string]vocabulary{
	"sunset": {
		keyword: "sunset",
		named: []string{
			"Sunset over the bay", "A slow sunset", "Sunset from the jetty", "Midsummer sunset", "Sunset at low tide",
			"The sunset we nearly missed", "Island sunset", "Sunset on calm water", "Sunset after the storm",
		},
		oblique: []string{"Last light", "Golden hour", "The day's end", "Evening on the water", "Afterglow", "Ten minutes before dusk"},
		places:  []string{"Cape Marisol", "Tern Island", "Port Amber", "Halcyon Sound", "Bahía Serena", "Pelican Reach"},
		remarks: []string{
			"", "The wind dropped just in time.", "The colour lasted four minutes.", "Taken from the evening ferry.",
			"Still warm enough to swim.", "The whole beach fell silent.", "Dinner had to wait.",
		},
	},
	"mountains": {
		keyword: "mountains",
		named: []string{
			"Mountains after fresh snow", "First sight of the mountains", "Blue mountains", "Mountains above the pines",
			"Morning in the mountains", "The mountains from our camp", "Mountains in early spring",
		},
		oblique: []string{"The north face", "Above the valley", "Snow on the summit", "Tomorrow's climb", "Thin air", "The long ridge"},
		places:  []string{"Col des Aigles", "Hochfirn", "Mount Ansel", "Val Serrata", "Ptarmigan Pass", "Skarvtind"},
		remarks: []string{"", "Six hours on foot from the road.", "The haze lifted at nine.", "Frost on the tent that morning.", "Seen from the hut door."},
	},
	"forest": {
		keyword: "forest",
		named: []string{
			"Mist in the forest", "A forest clearing", "Deep in the old forest", "Forest light", "The forest after rain",
			"Early morning forest", "At the edge of the forest",
		},
		oblique: []string{"Among the trees", "Green silence", "Where the ferns grow", "Sunbeams and mist", "Off the path", "The quiet wood"},
		places:  []string{"Fernhollow", "Eldermoor", "Grünwinkel", "Bois des Biches", "Wren Valley", "Mossgill"},
		remarks: []string{"", "Nothing to hear but a woodpecker.", "Wet boots, and worth it.", "An hour after dawn.", "It smelled of moss and rain."},
	},
	"flowers": {
		keyword: "flowers",
		named: []string{
			"Meadow flowers", "Flowers by the garden gate", "The first flowers of June", "Flowers in soft light",
			"Wild flowers on the verge", "Late summer flowers", "Flowers for the bees",
		},
		oblique: []string{"In full bloom", "Petals", "The cutting garden", "Grown from seed", "Knee-high in the meadow", "A good year for the border"},
		places:  []string{"Larkfield", "Jardin Colette", "Honeywell Farm", "Villa Primula", "Clover End", "Bramble Cottage"},
		remarks: []string{"", "Shot wide open, lying in the grass.", "They sowed themselves.", "Between two gusts of wind.", "Gone a week later."},
	},
	"city": {
		keyword: "city",
		named: []string{
			"The city at night", "City lights", "A city that stays up late", "Midnight in the city", "City skyline after dark",
			"The city from the last train", "Night falls on the city",
		},
		oblique: []string{"Downtown after dark", "A thousand windows", "Night shift", "Neon and glass", "Skyline", "Working late"},
		places:  []string{"New Carrow", "Port Meridian", "Kaigan", "Santa Lucerna", "East Vantage", "Nordhaven"},
		remarks: []string{"", "Eight seconds on a borrowed tripod.", "Just before the offices went dark.", "A cold, clear night.", "The best view is free."},
	},
	"reef": {
		keyword: "reef",
		named: []string{
			"Morning on the reef", "Reef fish", "The coral reef at noon", "Drifting over the reef", "The outer reef",
			"Sunlight on the reef", "A busy corner of the reef",
		},
		oblique: []string{"Coral garden", "Twelve metres down", "Second dive of the day", "Stripes and sponges", "Into the blue", "The locals"},
		places:  []string{"Manta Cay", "Pulau Biru", "Lantern Atoll", "Turtle Bank", "Anse Corail", "Parrot Shoals"},
		remarks: []string{"", "Thirty metres of visibility.", "No flash needed.", "Hardly any current.", "We stayed until the air ran low."},
	},
}

var (
	siteNames = []string{
		"Northlight", "Slow Shutter", "Open Aperture", "The Long Way Round", "Contact Sheet", "Field Notes",
		"Silver & Salt", "One Frame a Day", "Wide Angle", "Postcards Home", "Available Light", "Out of Office",
	}
	authors = []string{
		"Ingrid Solvang", "Tomás Arreola", "Mei Harada", "Kofi Ansong", "Zoë Marchand", "Ravi Menar",
		"Noor Haddam", "Pavel Lisko", "Aroha Tane", "Greta Lindqvar", "Dario Fenzi", "Hana Okoro",
	}
	siteColours = []color.NRGBA{
		{R: 31, G: 111, B: 139, A: 255}, {R: 168, G: 69, B: 47, A: 255}, {R: 61, G: 122, B: 74, A: 255},
	}
	licences = []licence{
		{"CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/"},
		{"CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/"},
		{"CC BY-NC 4.0", "https://creativecommons.org/licenses/by-nc/4.0/"},
		{"CC0 1.0", "https://creativecommons.org/publicdomain/zero/1.0/"},
	}
)

var (
	albumTitles   = []string{"A week at %s", "%s revisited", "Postcards from %s", "%s, last year", "Three days at %s"}
	sectionNames  = []string{"Gear", "Technique", "Travel", "Reading", "Workshop", "Opinion"}
	articleTitles = []string{
		"Notes on %s", "A year of %s", "What I got wrong about %s", "In praise of %s", "A beginner's guide to %s",
		"Second thoughts on %s", "Your questions about %s", "The trouble with %s",
	}
	articleSubjects = []string{
		"tripods", "old lenses", "printing at home", "backups", "packing light", "manual focus", "night trains",
		"expired film", "photo books", "camera bags", "spare batteries", "keeping a notebook", "framing", "paper maps",
	}
	decoyTitles = []string{
		"Why I no longer take %s pictures", "Ten rules for %s photography", "Entry form: the %s photo contest",
		"Which lens for %s pictures?", "A reading list for %s lovers",
	}
	sentences = []string{
		"I have been meaning to write this down for months.",
		"The first attempt taught me more than the manual did.",
		"Most of the work is done before the camera leaves the bag.",
		"A friend disagrees, and she may well be right.",
		"It costs little to try, and the results keep.",
		"Patience matters more than equipment, though both help.",
		"I made a list on the train and lost it at the station.",
		"Several readers wrote in with better ideas than mine.",
		"The second day went more smoothly.",
		"Looking back, I would carry half as much.",
		"There is no rule here, only habit.",
		"The prints took three weeks to arrive.",
		"I keep the failures in a box, and go through it every winter.",
		"More on this when I have had time to think.",
	}
)
