import onnxProto, { type onnx } from 'onnx-proto';
import type { Values } from './engine.ts';

const { AttributeProto, ModelProto, TensorProto } = onnxProto.onnx;
const ELEMENT_TYPES = { float32: TensorProto.DataType.FLOAT, int32: TensorProto.DataType.INT32 };

type Attribute = number | number[] | OnnxGraph;

function describeAttribute(name: string, value: Attribute): onnx.IAttributeProto {
  const { INT, INTS, GRAPH } = AttributeProto.AttributeType;
  if (typeof value === 'number') return { name, type: INT, i: value };
  return Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: GRAPH, g: value.describe() };
}

/** Builds an ONNX graph in memory. A tensor is known by its name. */
export class OnnxGraph {
  private readonly nodes: onnx.INodeProto[] = [];
  private readonly initializers: onnx.ITensorProto[] = [];
  private readonly inputs: onnx.IValueInfoProto[] = [];
  private readonly outputs: onnx.IValueInfoProto[] = [];
  private named = 0;

  constructor(private readonly prefix = 't') {}

  /** A graph to be a loop's body. It may read this graph's tensors. */
  nested(): OnnxGraph {
    return new OnnxGraph(`${this.newName()}.`);
  }

  input(type: keyof typeof ELEMENT_TYPES, name = this.newName()): string {
    this.inputs.push({ name, type: { tensorType: { elemType: ELEMENT_TYPES[type] } } });
    return name;
  }

  /** Every output is a matrix. A loop's body has to say so. */
  output(tensor: string, name = this.newName()): void {
    this.nodes.push({ opType: 'Identity', input: [tensor], output: [name] });
    this.outputs.push({ name, type: { tensorType: { elemType: ELEMENT_TYPES.float32, shape: { dim: [{}, {}] } } } });
  }

  constant({ shape, data }: Values<Float32Array>): string {
    const rawData = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    return this.initializer({ dims: shape, dataType: ELEMENT_TYPES.float32, rawData });
  }

  integers(int64Data: number[]): string {
    return this.initializer({ dims: [int64Data.length], dataType: TensorProto.DataType.INT64, int64Data });
  }

  op(opType: string, input: string[], attributes: Record<string, Attribute> = {}): string {
    return this.opWithOutputs(1, opType, input, attributes)[0];
  }

  opWithOutputs(count: number, opType: string, input: string[], attributes: Record<string, Attribute>): string[] {
    const output = Array.from({ length: count }, () => this.newName());
    const attribute = Object.entries(attributes).map(([name, value]) => describeAttribute(name, value));
    this.nodes.push({ opType, input, output, attribute });
    return output;
  }

  describe(): onnx.IGraphProto {
    const { prefix: name, nodes: node, initializers: initializer, inputs: input, outputs: output } = this;
    return { name, node, initializer, input, output };
  }

  encode(): Uint8Array {
    return ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph: this.describe() }).finish();
  }

  private initializer(tensor: onnx.ITensorProto): string {
    const name = this.newName();
    this.initializers.push({ name, ...tensor });
    return name;
  }

  private newName(): string {
    return `${this.prefix}${this.named++}`;
  }
}
