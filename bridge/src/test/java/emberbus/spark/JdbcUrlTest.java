package emberbus.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jdbc:postgresql://db/shop?user=me&password=pw | jdbc:postgresql://db/shop",
        "jdbc:mysql://me:p/w@a:1,b:2/shop?x=y | jdbc:mysql://a:1/shop",
        "jdbc:mysql://me:p;w@db/shop |",
        "jdbc:sqlserver://db\\eu;password={;db=pw};database=shop"
            + " | jdbc:sqlserver://db\\eu;database=shop",
        "jdbc:oracle:thin:me/\"p@w\"@//db:1521/shop | jdbc:oracle:thin:@db:1521/shop",
        "jdbc:oracle:thin:me/pw@(DESCRIPTION=(ADDRESS=(HOST=db)(PORT=1))(CONNECT_DATA=(SID=x)))"
            + " | jdbc:oracle:thin:@;HOST=db;PORT=1;SID=x",
        "jdbc:db2://db:1/shop:user=me;password=pw; | jdbc:db2://db:1/shop",
        "jdbc:teradata://db/PASSWORD=pw,DATABASE=shop | jdbc:teradata://db;DATABASE=shop",
        "jdbc:h2:mem:crm;PASSWORD=pw | jdbc:h2:mem:crm",
        "jdbc:other:pw |"
      })
  void onlyTheAddressAndTheDatabaseAreKept(String url, String expected) {
    assertEquals(expected, JdbcUrl.withoutCredentials(url));
  }
}
