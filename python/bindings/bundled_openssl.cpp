// Only in wheels. Their OpenSSL would look for its configuration and for the authorities to trust
// in the directory where the wheel was built, which on another host is missing, or anybody's.

#include <openssl/crypto.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include <cstdlib>
#include <initializer_list>

namespace {

[[gnu::constructor(101)]] void ignore_openssl_configuration() {
  OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr);
}

const char* host_authorities() {
  // Of Debian and Ubuntu; of openEuler and Red Hat; of SUSE.
  for (const char* file : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem"}) {
    if (access(file, R_OK) == 0) return file;
  }
  return "/etc/ssl/cert.pem";
}

}  // namespace

/// The linker sends cpp-httplib's call here.
int trust_the_host(SSL_CTX* context) asm("__wrap_SSL_CTX_set_default_verify_paths");

int trust_the_host(SSL_CTX* context) {
  const char* file = std::getenv("SSL_CERT_FILE");
  const char* directory = std::getenv("SSL_CERT_DIR");
  const int has_file = SSL_CTX_load_verify_file(context, file ? file : host_authorities());
  return SSL_CTX_load_verify_dir(context, directory ? directory : "/etc/ssl/certs") | has_file;
}
