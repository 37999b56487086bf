#include "seqfile/base/seq-secrets.h"
#include "support/test-support.h"

static const struct Case {
  const char *path, *text, *masked;
} cases[] = {
  { "/secrets/attribute", "<C id=\"a\" password=\"it's\" user=\"u\"/>",
    "<C id=\"a\" password=\"********\" user=\"u\"/>" },
  { "/secrets/single-quotes", "<C proxyPassword='x\"y'/>", "<C proxyPassword='********'/>" },
  { "/secrets/element", "<password>Encrypted 2be9</password>", "<password>********</password>" },
  { "/secrets/attr-child", "<attr name=\"password\"><![CDATA[a<b]]></attr>",
    "<attr name=\"password\"><![CDATA[********]]></attr>" },
  { "/secrets/secure-parameter", "<GraphParameter name=\"K\" secure=\"true\" value=\"enc#abc\"/>",
    "<GraphParameter name=\"K\" secure=\"true\" value=\"********\"/>" },
  { "/secrets/named-parameter", "<GraphParameter name=\"DB_PASSWORD\" value=\"abc\"/>",
    "<GraphParameter name=\"DB_PASSWORD\" value=\"********\"/>" },
  { "/secrets/properties", "user=u\r\npassword = a b\r\nstep=1", "user=u\r\npassword = ********\r\nstep=1" },
  { "/secrets/json", "{\"password\": \"a\\\"b\", \"port\": \"1\"}",
    "{\"password\": \"********\", \"port\": \"1\"}" },
  { "/secrets/url", "fileURL=\"ftp://me:abc@host/x\"", "fileURL=\"ftp://me:********@host/x\"" },
  { "/secrets/query", "dbURL=jdbc:x://h/d?user=u&amp;password=abc&amp;ssl=1",
    "dbURL=jdbc:x://h/d?user=u&amp;password=********&amp;ssl=1" },
  { "/secrets/oracle", "dbURL=\"jdbc:oracle:thin:scott/abc@db:1521:x\"",
    "dbURL=\"jdbc:oracle:thin:scott/********@db:1521:x\"" },
  { "/secrets/after-colon", "x=\"jdbc:db2://h:50000/db:password=abc;\"",
    "x=\"jdbc:db2://h:50000/db:password=********;\"" },
  { "/secrets/first-key", "odbc=\"PWD=abc;UID=a\"", "odbc=\"PWD=********;UID=a\"" },
  { "/secrets/parameter-child", "<Property name='DB_PASS'>\n<attr name=\"value\"><![CDATA[abc]]></attr>",
    "<Property name='DB_PASS'>\n<attr name=\"value\"><![CDATA[********]]></attr>" },
  { "/secrets/parameter-on-two-lines", "<Property name='API_TOKEN'\n value='abc'/>",
    "<Property name='API_TOKEN'\n value='********'/>" },
  { "/secrets/own-line", "<attr name='password'>\nabc\n</attr>",
    "<attr name='password'>\n********\n</attr>" },
  { "/secrets/code-in-attribute", "x=\"string password = &quot;abc&quot;;\"",
    "x=\"string password = &quot;********&quot;;\"" },
  { "/secrets/at-sign-inside", "sftp://me:a@b/c@host/x", "sftp://me:********@host/x" },
  { "/secrets/blank-separator", "password abc\n", "password ********\n" },
  { "/secrets/port-is-none", "http://host:80/a@b", "http://host:80/a@b" },
  { "/secrets/none", "<Sequence name=\"password\" start=\"1\"/>",
    "<Sequence name=\"password\" start=\"1\"/>" },
};

static void
test_mask(gconstpointer data)
{
  const struct Case *row = data;
  g_autofree char *masked = seq_secrets_mask(row->text);

  g_assert_cmpstr(masked, ==, row->masked);
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    g_test_add_data_func(cases[i].path, &cases[i], test_mask);
  return g_test_run();
}
