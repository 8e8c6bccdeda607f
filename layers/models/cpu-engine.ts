import { availableParallelism } from 'node:os';
import ort from 'onnxruntime-node';
import { type Engine, mapValues } from './engine.ts';
import { OnnxGraph } from './onnx-graph.ts';
import { onnxOps } from './onnx-ops.ts';

/** Runs the networks on ONNX Runtime. */
export function cpuEngine({ threads = availableParallelism() }: { threads?: number } = {}): Engine {
  return {
    batchTokens: 3000,
    async compile(network, members) {
      const graph = new OnnxGraph();
      const outputs = network.forward(
        onnxOps(graph),
        mapValues(network.inputs, (type, name) => graph.input(type, name)),
        members.map((weights) => mapValues(weights, (values) => graph.constant(values))),
      );
      mapValues(outputs, (tensor, name) => graph.output(tensor, name));
      const session = await ort.InferenceSession.create(graph.encode(), {
        intraOpNumThreads: threads,
        // The higher levels triple the time that ten members take to load, and run them no faster.
        graphOptimizationLevel: 'basic',
        logSeverityLevel: 3,
      });
      return {
        async run(inputs) {
          const results = await session.run(mapValues(inputs, ({ data, shape }) => new ort.Tensor(data, shape)));
          return mapValues(outputs, (_, name) => ({
            shape: [...results[name].dims],
            data: results[name].data as Float32Array,
          }));
        },
        dispose: () => session.release(),
      };
    },
  };
}
