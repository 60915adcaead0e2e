// Package onnx writes models in the ONNX file format, as far as a
// transformer needs it. The same calls always give the same bytes.
package onnx

import (
	"encoding/binary"
	"fmt"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

const (
	irVersion = 11
	opset     = 23 // the first with Attention

	runtimeDomain = "com.microsoft" // of ONNX Runtime's own operators
)

// The values of TensorProto.DataType and AttributeProto.AttributeType.
const (
	float32Elements, int8Elements, int64Elements                 = 1, 3, 7
	floatAttribute, intAttribute, stringAttribute, intsAttribute = 1, 2, 3, 7
)

// Batch stands for the number of pictures or texts in the shape of an input or output.
const Batch = -1

// A Value names a tensor in a Graph. The zero Value omits an optional input.
type Value string

// A Graph is a model under construction. The zero value is empty.
type Graph struct {
	fields       message // of its GraphProto
	values       int
	needsRuntime bool // it has an operator in runtimeDomain

	external externalFile
}

// Input declares an input of float32 values.
func (g *Graph) Input(name string, shape ...int) Value {
	g.fields = g.fields.bytes(11, valueInfo(name, shape))
	return Value(name)
}

// Output declares v, of float32 values, as an output.
func (g *Graph) Output(name string, v Value, shape ...int) {
	g.node("", "Identity", []Value{v}, Value(name), nil)
	g.fields = g.fields.bytes(12, valueInfo(name, shape))
}

// Floats adds a constant, given as little-endian float32 values.
func (g *Graph) Floats(data []byte, shape ...int) Value {
	return g.weights(float32Elements, data, shape)
}

// Int8s adds a constant of signed bytes.
func (g *Graph) Int8s(data []byte, shape ...int) Value { return g.weights(int8Elements, data, shape) }

func (g *Graph) weights(elements int, data []byte, shape []int) Value {
	if g.external.w != nil {
		return g.constant(elements, shape, g.external.store(data))
	}
	return g.constant(elements, shape, inline(data))
}

// Ints adds a constant vector, such as a shape.
func (g *Graph) Ints(values ...int) Value {
	var data []byte
	for _, v := range values {
		data = binary.LittleEndian.AppendUint64(data, uint64(v))
	}
	return g.constant(int64Elements, []int{len(values)}, inline(data))
}

// Op applies an operator that has one result and needs no attributes.
func (g *Graph) Op(operator string, inputs ...Value) Value {
	return g.OpWith(operator, nil, inputs...)
}

// OpWith applies an operator that has one result.
func (g *Graph) OpWith(operator string, attributes []Attribute, inputs ...Value) Value {
	result := g.newValue()
	g.node("", operator, inputs, result, attributes)
	return result
}

// RuntimeOp is Op for an operator that only ONNX Runtime has.
func (g *Graph) RuntimeOp(operator string, inputs ...Value) Value {
	result := g.newValue()
	g.node(runtimeDomain, operator, inputs, result, nil)
	g.needsRuntime = true
	return result
}

// Model returns the contents of an ONNX file that holds the graph.
func (g *Graph) Model(name string) []byte {
	model := message{}.int(1, irVersion).text(2, "bowerbird").
		bytes(7, g.fields.text(2, name)).
		bytes(8, message{}.int(2, opset))
	if g.needsRuntime {
		model = model.bytes(8, message{}.text(1, runtimeDomain).int(2, 1))
	}
	return model
}

func (g *Graph) newValue() Value {
	g.values++
	return Value(fmt.Sprint("v", g.values))
}

func (g *Graph) constant(elements int, shape []int, content message) Value {
	name := g.newValue()
	g.fields = g.fields.bytes(5, append(message{}.ints(1, shape).int(2, elements).text(8, string(name)), content...))
	return name
}

// inline returns the field of a TensorProto that holds its data.
func inline(data []byte) message { return message{}.bytes(9, data) }

func (g *Graph) node(domain, operator string, inputs []Value, output Value, attributes []Attribute) {
	var node message
	for _, input := range inputs {
		node = node.text(1, string(input))
	}
	node = node.text(2, string(output)).text(4, operator)
	if domain != "" {
		node = node.text(7, domain)
	}
	for _, attribute := range attributes {
		node = node.bytes(5, attribute)
	}
	g.fields = g.fields.bytes(1, node)
}

func valueInfo(name string, shape []int) message {
	var dimensions message
	for _, size := range shape {
		dimension := message{}.int(1, size)
		if size == Batch {
			dimension = message{}.text(2, "batch")
		}
		dimensions = dimensions.bytes(1, dimension)
	}
	tensorType := message{}.int(1, float32Elements).bytes(2, dimensions)
	return message{}.text(1, name).bytes(2, message{}.bytes(1, tensorType))
}

// An Attribute is a setting of an operator.
type Attribute []byte

// Int returns an attribute that is a whole number.
func Int(name string, v int) Attribute { return Attribute(attribute(name, intAttribute).int(3, v)) }

// Ints returns an attribute that is a list of whole numbers.
func Ints(name string, v ...int) Attribute {
	return Attribute(attribute(name, intsAttribute).ints(8, v))
}

// Float returns an attribute that is a real number.
func Float(name string, v float32) Attribute {
	return Attribute(attribute(name, floatAttribute).float(2, v))
}

// String returns an attribute that is a word.
func String(name, v string) Attribute { return Attribute(attribute(name, stringAttribute).text(4, v)) }

func attribute(name string, kind int) message { return message{}.text(1, name).int(20, kind) }

// A message is an encoded protocol buffer. Field numbers are those of onnx.proto.
type message []byte

func (m message) int(field protowire.Number, v int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(v))
}

func (m message) ints(field protowire.Number, values []int) message {
	for _, v := range values {
		m = m.int(field, v)
	}
	return m
}

func (m message) float(field protowire.Number, v float32) message {
	return protowire.AppendFixed32(protowire.AppendTag(m, field, protowire.Fixed32Type), math.Float32bits(v))
}

func (m message) bytes(field protowire.Number, v []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), v)
}

func (m message) text(field protowire.Number, v string) message { return m.bytes(field, []byte(v)) }
