import type { LstmWeights, Ops } from './engine.ts';
import type { OnnxGraph } from './onnx-graph.ts';

const GATE_ACTIVATIONS = ['Sigmoid', 'Sigmoid', 'Tanh', 'Sigmoid'];

/** ONNX's own LSTM projects its input at every token. This loop projects each distinct word once. */
function lstm(graph: OnnxGraph, words: string, steps: string, weights: LstmWeights<string>): string {
  const byGate = (tensor: string) => graph.opWithOutputs(GATE_ACTIVATIONS.length, 'Split', [tensor], { axis: -1 });
  const [kernels, recurrents, biases] = [weights.kernel, weights.recurrent, weights.bias].map(byGate);
  const projected = kernels.map((kernel, gate) => graph.op('Gemm', [words, kernel, biases[gate]]));

  const step = graph.nested();
  const [hidden, cell, wordRows] = [step.input('float32'), step.input('float32'), step.input('int32')];
  const [input, forget, candidate, output] = GATE_ACTIVATIONS.map((activation, gate) => {
    const fromWord = step.op('Gather', [projected[gate], wordRows]);
    return step.op(activation, [step.op('Gemm', [hidden, recurrents[gate], fromWord])]);
  });
  const nextCell = step.op('Add', [step.op('Mul', [forget, cell]), step.op('Mul', [input, candidate])]);
  const nextHidden = step.op('Mul', [output, step.op('Tanh', [nextCell])]);
  for (const tensor of [nextHidden, nextCell, nextHidden]) step.output(tensor);

  const stateShape = [graph.op('Shape', [steps], { start: 1 }), graph.op('Shape', [biases[0]])];
  const zeros = graph.op('ConstantOfShape', [graph.op('Concat', stateShape, { axis: 0 })]);
  const [, , states] = graph.opWithOutputs(3, 'Scan', [zeros, zeros, steps], { body: step, num_scan_inputs: 1 });
  return graph.op('Flatten', [states], { axis: 2 });
}

/** Operations that add nodes to `graph`. */
export function onnxOps(graph: OnnxGraph): Ops<string> {
  return {
    rows: (table, indices) => graph.op('Gather', [table, indices]),
    maxOfRows: (table, groups) =>
      graph.op('ReduceMax', [graph.op('Gather', [table, groups])], { axes: [1], keepdims: 0 }),
    matMul: (a, b) => graph.op('MatMul', [a, b]),
    add: (terms) => terms.reduce((sum, term) => graph.op('Add', [sum, term])),
    mean: (terms) => graph.op('Mean', terms),
    concat: (parts, axis) => graph.op('Concat', parts, { axis }),
    relu: (x) => graph.op('Relu', [x]),
    softmax: (x) => graph.op('Softmax', [x]),
    lstm: (words, steps, weights) => lstm(graph, words, steps, weights),
    dropout: (x) => x,
  };
}
