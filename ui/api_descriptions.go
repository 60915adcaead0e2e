package ui

import (
	"net/http"
	"net/url"

	"bowerbird/internal/curate"
	"bowerbird/store"
)

// descriptions is the part of a request that replaces a topic's. A nil list leaves its kind as it is.
type descriptions struct {
	About    []string `json:"about"`
	NotAbout []string `json:"not_about"`
}

func descriptionsIn(fields url.Values) descriptions {
	return descriptions{fields["about"], fields["not_about"]}
}

func (d descriptions) given() bool { return d.About != nil || d.NotAbout != nil }

func (d descriptions) definition() curate.Definition {
	return curate.Definition{
		About:    curate.Wording{Texts: d.About, Replace: d.About != nil},
		NotAbout: curate.Wording{Texts: d.NotAbout, Replace: d.NotAbout != nil},
	}
}

// preview tries the descriptions in a request's URL.
func (c *console) preview(r *http.Request, t store.Topic) (curate.Trial, error) {
	return c.collection.Try(r.Context(), t, descriptionsIn(r.URL.Query()).definition())
}
