package ui

import "net/http"

func (c *console) addPage(*http.Request) (frame, error) {
	return frame{template: "add", Section: "add"}, nil
}
