package jfrnative.programs.census;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.Security;
import java.security.cert.CertPathValidator;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.util.List;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Provokes the events that the JDK writes from Java. */
final class LibraryWork {
  private static final char[] STORE_PASSWORD = "census".toCharArray();

  @SuppressWarnings("serial")
  private static final class Misdeclared implements Serializable {
    long serialVersionUID;
  }

  private LibraryWork() {}

  static void run(Path folder) throws Exception {
    useFile(folder.resolve("scratch"));
    serialize();
    new ProcessBuilder("true").start().waitFor();
    new LinkageError("made, and so recorded");
    Security.setProperty("census", "taken");
    KeyStore keys = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), STORE_PASSWORD);
    validateCertificate(keys);
    shakeHands(keys);
  }

  private static void useFile(Path path) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.write(1);
      file.getChannel().force(true);
      file.seek(0);
      file.read();
    }
  }

  private static void serialize() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
      output.writeObject(new Misdeclared());
    }
    new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  private static void validateCertificate(KeyStore keys) throws Exception {
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    trusted.setCertificateEntry("census", keys.getCertificate("mykey"));
    PKIXParameters parameters = new PKIXParameters(trusted);
    parameters.setRevocationEnabled(false);
    var path = CertificateFactory.getInstance("X.509").generateCertPath(List.of(keys.getCertificate("mykey")));
    CertPathValidator.getInstance("PKIX").validate(path, parameters);
  }

  private static void shakeHands(KeyStore keys) throws Exception {
    KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
    own.init(keys, STORE_PASSWORD);
    TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(keys);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(own.getKeyManagers(), trusted.getTrustManagers(), null);

    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket server = tls.getServerSocketFactory().createServerSocket(0, 1, loopback);
        Socket client = tls.getSocketFactory().createSocket(loopback, server.getLocalPort());
        Socket accepted = server.accept()) {
      FutureTask<Integer> reading = new FutureTask<>(accepted.getInputStream()::read);
      new Thread(reading, "server").start();
      client.getOutputStream().write(1);
      reading.get();
    }
  }
}
