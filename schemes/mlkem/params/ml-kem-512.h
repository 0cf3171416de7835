/* FIPS 203, table 2. */
#define SET_TITLE "ML-KEM-512"
#define RANK      2
#define ETA1      3
#define U_BITS    10
#define V_BITS    4
