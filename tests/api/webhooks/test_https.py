import ssl
from datetime import UTC, datetime
from ipaddress import ip_address, ip_network

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.api.webhooks.conftest import add, clean, numbers_taken
from tests.support.webhook_receiver import receiver_server


def key_and_certificate():
    """Its own issuer, for loopback."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Receiver")
    period = (datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC))
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, *period)
    hosts = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    certificate = draft.add_extension(hosts, critical=False).sign(key, hashes.SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private + certificate.public_bytes(Encoding.PEM)


def test_an_event_goes_by_https_only_to_a_trusted_certificate(hotel, settings, tick, tmp_path, monkeypatch):
    settings.CALENDAR_NETWORKS = [ip_network("127.0.0.1")]
    pem = tmp_path / "receiver.pem"
    pem.write_bytes(key_and_certificate())
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with receiver_server(tls) as receiver:
        webhook = add(receiver)
        clean(101)
        tick()
        assert (receiver.calls, webhook.deliveries.get().failure["code"]) == ([], "fetch_bad_certificate")
        monkeypatch.setattr("certifi.where", lambda: str(pem))
        tick(minutes=1)
        assert numbers_taken(receiver) == [101]
