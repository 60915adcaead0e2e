package ui

import (
	"encoding/json"
	"net/http"
)

// nothing is the result of an API call that has none to give.
type nothing struct{}

// api makes a handler that answers with a function's result as JSON.
func api[T any](call func(*http.Request) (T, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		result, err := call(r)
		if err != nil {
			return err
		}
		if _, empty := any(result).(nothing); empty {
			w.WriteHeader(http.StatusNoContent)
			return nil
		}
		return writeJSON(w, http.StatusOK, result)
	}
}

func writeJSON(w http.ResponseWriter, status int, v any) error {
	body, err := json.Marshal(v)
	if err == nil {
		w.Header().Set("Cache-Control", "no-store")
		send(w, status, "application/json", append(body, '\n'))
	}
	return err
}

func send(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = w.Write(body) // a client that has left cannot be told
}

// listed keeps an empty list from being null in JSON.
func listed[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
