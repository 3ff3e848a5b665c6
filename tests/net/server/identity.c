/// Makes the key and the certificate of the test web server.
#include "server.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

enum {
    VALID_SECONDS = 24 * 60 * 60,
};

static bool describe(X509 *certificate, EVP_PKEY *key)
{
    X509_NAME *name = X509_get_subject_name(certificate);
    const unsigned char *title = (const unsigned char *)"Tecs test server";
    X509_EXTENSION *hosts = X509V3_EXT_conf_nid(NULL, NULL, NID_subject_alt_name, "IP:127.0.0.1");
    bool described = hosts != NULL && X509_set_version(certificate, X509_VERSION_3) &&
        X509_add_ext(certificate, hosts, -1) &&
        X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, title, -1, -1, 0) &&
        X509_set_issuer_name(certificate, name) &&
        X509_gmtime_adj(X509_getm_notBefore(certificate), -VALID_SECONDS) &&
        X509_gmtime_adj(X509_getm_notAfter(certificate), VALID_SECONDS) &&
        X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256());
    X509_EXTENSION_free(hosts);
    return described;
}

SSL_CTX *make_identity(void)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    SSL_CTX *identity = SSL_CTX_new(TLS_server_method());
    bool made = key != NULL && certificate != NULL && identity != NULL &&
        describe(certificate, key) && SSL_CTX_use_certificate(identity, certificate) &&
        SSL_CTX_use_PrivateKey(identity, key) && PEM_write_X509(stdout, certificate);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return made ? identity : NULL;
}
