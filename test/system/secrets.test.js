import { expect, test } from 'vitest';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { knownSecrets } from '../../src/settings/secrets.ts';
import { Redactor } from '../../src/system/redactor.ts';

const NONE = resolveSettings([], 'judge').settings;
const redacted = (name, value) => new Redactor(knownSecrets(NONE, { [name]: value })).text(value);

test.each([
  ['AUTH_URL', 'http://localhost:3000/api/auth/callback'],
  ['TOKEN_ENDPOINT', 'https://login.example.com/0a1b2c3d-0000-1111-2222-333344445555/oauth2/token'],
  ['AUTH_DOMAIN', 'login.staging.example.com'],
  ['SSH_KEY_PATH', '/home/runner/.ssh/id_ed25519'],
  ['GOOGLE_APPLICATION_CREDENTIALS', import.meta.filename],
  ['NEXT_PUBLIC_MAPS_KEY', 'madeUp0123456789abcdef'],
  ['DATABASE_URL', 'postgres://postgres:postgres@localhost:5432/app'],
  ['REMOTE', 'ssh://git@example.com/a/b'],
])('%s=%s holds no secret', (name, value) => {
  expect(redacted(name, value)).toBe(value);
});

test.each([
  ['DATABASE_URL', 'postgres://app:MadeUp99xyz@db/app', 'postgres://app:[redacted]@db/app'],
  ['DATABASE_URL', 'postgres://app:made@up99xyz@db/app', 'postgres://app:[redacted]@db/app'],
  ['CACHE', 'redis://:simple@cache.example.com:6379', 'redis://:[redacted]:6379'],
  [
    'JDBC',
    'jdbc:postgresql://db/app?user=a&password=MadeUp99xyz',
    'jdbc:postgresql://db/app?user=a&password=[redacted]',
  ],
  ['SENTRY_DSN', 'https://0123456789abcdef0123@example.com/1', 'https://[redacted]@example.com/1'],
  ['SLACK_WEBHOOK_URL', 'https://example.com/services/T0/B0/madeUp0123456789abcdef', '[redacted]'],
  ['AWS_SECRET_ACCESS_KEY', '/madeUp/0123456789abcdef', '[redacted]'],
])('%s=%s holds one', (name, value, shown) => {
  expect(redacted(name, value)).toBe(shown);
});

test('a password in a URL is also known in its decoded form, by the name of its variable', () => {
  const redactor = new Redactor(knownSecrets(NONE, { DATABASE_URL: 'mysql://a:made%2Fup99@db/app' }));
  expect(redactor.namesOf(['made/up99'])).toEqual(['DATABASE_URL']);
});

test('a secret that is a plain word is redacted alone, and left inside a longer name', () => {
  const redactor = new Redactor(['postgres']);
  expect(redactor.text('password=postgres, a:postgres@db, it is postgres.')).not.toContain('postgres');
  const names = 'fix-postgres-pool src/postgres.js postgresql 20260101-postgres';
  expect(redactor.text(names)).toBe(names);
});
