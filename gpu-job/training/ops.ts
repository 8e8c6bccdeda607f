import type { Tensor } from '@tensorflow/tfjs';
import type { Ops } from '../../layers/models/engine.ts';
import type { Tensorflow } from '../tensorflow.ts';
import { tensorflowOps } from '../tensorflow-ops.ts';
import type { Random } from './random.ts';

/** The inference operations, with dropout switched on and with a gradient for pooling. */
export function trainingOps(tf: Tensorflow, random: Random): Ops<Tensor> {
  const ops = tensorflowOps(tf);

  // Drawing a fresh mask costs more than the step that it serves, so masks are cut from a long random strip.
  const strips = new Map<number, Float32Array>();
  const maskOf = (size: number, rate: number) => {
    let strip = strips.get(rate);
    if (!strip || strip.length < 2 * size) {
      strip = Float32Array.from({ length: 4 * size }, () => (random() < rate ? 0 : 1 / (1 - rate)));
      strips.set(rate, strip);
    }
    const start = Math.floor(random() * (strip.length - size));
    return strip.slice(start, start + size);
  };

  /** TensorFlow.js gives each tied row the whole gradient, and groups are padded with ties. Here one row wins. */
  const maxOfRows = (table: Tensor, groups: Tensor) => {
    const [rowCount, columns] = table.shape as number[];
    const [groupCount, groupSize] = groups.shape as number[];
    const members = groups.dataSync();
    return tf.customGrad((...args) => {
      const value = ops.maxOfRows(args[0] as Tensor, groups);
      const [rows, maxima] = [table.dataSync(), value.dataSync()];
      return {
        value,
        gradFunc(upstream: Tensor) {
          const from = upstream.dataSync();
          const gradient = new Float32Array(rowCount * columns);
          for (let group = 0, at = 0; group < groupCount; group++) {
            for (let column = 0; column < columns; column++, at++) {
              if (from[at] === 0) continue;
              let winner = group * groupSize;
              while (rows[members[winner] * columns + column] < maxima[at]) winner++;
              gradient[members[winner] * columns + column] += from[at];
            }
          }
          return tf.tensor(gradient, [rowCount, columns]);
        },
      };
    })(table);
  };

  return { ...ops, maxOfRows, dropout: (x, rate) => tf.mul(x, tf.tensor(maskOf(x.size, rate), x.shape)) };
}
