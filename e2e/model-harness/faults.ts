import { faults } from '../../src-core/errors.ts';

export const harnessFault = faults({
  model_unavailable: (variable: string) => ({
    en: [
      `The environment variable ${variable} holds no usable key.`,
      'Set it to the key alone, or name another variable with --key-env. For a server without keys, set it to "unused".',
    ],
    zh: [
      `环境变量 ${variable} 中没有可用的密钥。`,
      '请将其设为密钥本身，或用 --key-env 指定其他变量。若服务器无需密钥，可设为 "unused"。',
    ],
  }),
  'base-url-invalid': () => ({
    en: [
      'The base URL must be https, or http on loopback, with no user name, password, query or fragment.',
      'Give the part of the address that comes before /chat/completions.',
    ],
    zh: [
      '基础 URL 必须是 https（回环地址可用 http），且不含用户名、密码、查询或片段。',
      '请提供地址中 /chat/completions 之前的部分。',
    ],
  }),
  'model-busy': (answer: string) => ({
    en: [`The model server is busy or failing (${answer}).`, 'Try again later.'],
    zh: [`模型服务器繁忙或出错（${answer}）。`, '请稍后重试。'],
  }),
  'model-refused': (answer: string) => ({
    en: [
      `The model server refused the request (${answer}).`,
      'Check the key, --base-url, --model and --output-limit-field.',
    ],
    zh: [`模型服务器拒绝了请求（${answer}）。`, '请检查密钥、--base-url、--model 和 --output-limit-field。'],
  }),
  'model-redirected': (status: number) => ({
    en: [
      `The model server answered with a redirect (HTTP ${status}), which is never followed.`,
      'Give its final address as --base-url.',
    ],
    zh: [`模型服务器返回了重定向（HTTP ${status}），不会跟随。`, '请将最终地址作为 --base-url。'],
  }),
  'model-unreachable': (cause: string) => ({
    en: [`The connection to the model server failed (${cause}).`, 'Check --base-url and that the server is running.'],
    zh: [`连接模型服务器失败（${cause}）。`, '请检查 --base-url，并确认服务器正在运行。'],
  }),
  'model-timeout': (ms: number) => ({
    en: [`The model did not finish its reply within ${ms / 1000} s.`, 'Raise --timeout, or lower --max-output-tokens.'],
    zh: [`模型未在 ${ms / 1000} 秒内完成回复。`, '请调高 --timeout，或调低 --max-output-tokens。'],
  }),
  'budget-exhausted': (unit: string, needed: number, left: number) => ({
    en: [
      `The next call needs a hold of ${needed} ${unit}, and the budget has ${left} left.`,
      'Raise --max-tokens, --max-minutes or --max-cost.',
    ],
    zh: [
      `下一次调用需要预留 ${needed} ${unit}，而预算只剩 ${left}。`,
      '请调高 --max-tokens、--max-minutes 或 --max-cost。',
    ],
  }),
  interrupted: () => ({
    en: ['The evaluation was interrupted.', 'Run it again.'],
    zh: ['评测已中断。', '请重新运行。'],
  }),
  'executable-missing': (file: string) => ({
    en: [`${file} does not exist.`, 'Run "npm run build" first.'],
    zh: [`${file} 不存在。`, '请先运行 "npm run build"。'],
  }),
});
