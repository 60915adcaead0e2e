package ui_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"bowerbird/internal/search"
	"bowerbird/ui"
)

var spec = sync.OnceValue(func() (document object) {
	data, err := os.ReadFile("openapi.json")
	if err == nil {
		err = json.Unmarshal(data, &document)
	}
	if err != nil {
		panic(err)
	}
	return document
})

// at walks down a part of the spec, following references. It returns nil for what is not there.
func at(node any, keys ...string) object {
	found, _ := node.(object)
	if ref, isRef := found["$ref"].(string); isRef {
		found = at(spec(), strings.Split(ref, "/")[1:]...)
	}
	if len(keys) == 0 {
		return found
	}
	return at(found[keys[0]], keys[1:]...)
}

func documentedRoutes() (routes []string) {
	for path := range at(spec(), "paths") {
		for method := range at(spec(), "paths", path) {
			if method != "parameters" {
				routes = append(routes, strings.ToUpper(method)+" "+path)
			}
		}
	}
	slices.Sort(routes)
	return routes
}

func TestOpenAPIListsExactlyTheRoutes(t *testing.T) {
	served := slices.DeleteFunc(ui.Routes(), func(route string) bool { return !strings.Contains(route, " /api/") })
	if documented := documentedRoutes(); !slices.Equal(served, documented) {
		t.Errorf("served:\n%s\ndocumented:\n%s", strings.Join(served, "\n"), strings.Join(documented, "\n"))
	}
	if version := get[object](serve(t), "/api/openapi.json")["openapi"]; version != "3.1.0" {
		t.Errorf("the served file has version %v", version)
	}
}

func TestOpenAPIListsEverySearchParameter(t *testing.T) {
	for _, p := range slices.Concat(search.Filters, search.Tuning) {
		schema := at(spec(), "components", "parameters", p.Name, "schema")
		choices, _ := schema["enum"].([]any)
		if schema == nil || len(choices) != len(p.Choices) {
			t.Errorf("%s with the choices %v is documented as %v", p.Name, p.Choices, schema)
		}
	}
}

func TestAnswersAreHeldAgainstOpenAPI(t *testing.T) {
	isJSON := http.Header{"Content-Type": {"application/json"}}
	for _, body := range []string{`{}`, `{"changed": "one"}`, `{"changed": 1, "other": 2}`} {
		if disagreements("POST /api/topics/t/seeds", answer{http.StatusOK, isJSON, body}) == nil {
			t.Errorf("%s passed", body)
		}
	}
}

var documented = sync.OnceValue(func() *http.ServeMux {
	mux := http.NewServeMux()
	for _, route := range documentedRoutes() {
		mux.Handle(route, http.NotFoundHandler())
	}
	return mux
})

// disagreements holds an answer against what the spec promises. Every test's requests go through it.
func disagreements(request string, a answer) []string {
	method, target, _ := strings.Cut(request, " ")
	_, route := documented().Handler(httptest.NewRequest(method, target, nil))
	_, path, isAPI := strings.Cut(route, " ")
	if !isAPI {
		return nil
	}
	status := strconv.Itoa(a.status)
	if a.status >= http.StatusBadRequest {
		status = "default"
	}
	response := at(spec(), "paths", path, strings.ToLower(method), "responses", status)
	contentType, _, _ := strings.Cut(a.header.Get("Content-Type"), ";")
	content := at(response, "content", contentType)
	if response == nil || content == nil && a.body != "" {
		return []string{fmt.Sprintf("status %d with %q is not documented", a.status, contentType)}
	}
	if contentType != "application/json" {
		return nil
	}
	var value any
	if err := json.Unmarshal([]byte(a.body), &value); err != nil {
		return []string{err.Error()}
	}
	return violations("body", value, at(content, "schema"))
}

// violations knows as much of JSON Schema as the spec uses. It allows no undocumented property.
func violations(where string, value any, schema object) (found []string) {
	kind, _ := schema["type"].(string)
	if choices, limited := schema["enum"].([]any); limited && !slices.Contains(choices, value) {
		return []string{fmt.Sprintf("%s is %v, and not one of %v", where, value, choices)}
	}
	var fits bool
	switch value := value.(type) {
	case string:
		fits = kind == "string"
	case bool:
		fits = kind == "boolean"
	case float64:
		fits = kind == "number" || kind == "integer" && value == float64(int64(value))
	case []any:
		fits = kind == "array"
		for _, item := range value {
			found = append(found, violations(where+"[]", item, at(schema, "items"))...)
		}
	case object:
		fits, found = kind == "object" || schema["allOf"] != nil, propertyViolations(where, value, schema)
	}
	if !fits {
		return []string{fmt.Sprintf("%s is %.50v, and no %s", where, value, kind)}
	}
	return found
}

func propertyViolations(where string, value, schema object) (found []string) {
	parts, _ := schema["allOf"].([]any)
	properties := object{}
	for _, part := range append(slices.Clone(parts), schema) {
		maps.Copy(properties, at(part, "properties"))
		required, _ := at(part)["required"].([]any)
		for _, name := range required {
			if _, present := value[name.(string)]; !present {
				found = append(found, fmt.Sprintf("%s lacks %s", where, name))
			}
		}
	}
	for name, property := range value {
		if properties[name] != nil {
			found = append(found, violations(where+"."+name, property, at(properties[name]))...)
		} else if len(properties) > 0 {
			found = append(found, where+"."+name+" is not documented")
		}
	}
	return found
}
